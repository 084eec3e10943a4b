
// A board, or a rectangle of one. Points are names such as "D4"; stones are a Map from point to side.

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const STEP = 32;
const NEAR_MARGIN = 42;
const FAR_MARGIN = 26;
const SIDES = { X: "black", O: "white" };

const place = (point) => [COLUMNS.indexOf(point[0]), point.slice(1) - 1];

/** The side and point of a frame's move. A frame is the move and what else changed: "XB1 .A1". */
function moveOf(frame) {
  const [token] = frame.split(" ");
  return { side: SIDES[token[0]], point: token.slice(1) };
}

function stonesAfter(before, frame) {
  const stones = new Map(before);
  for (const token of frame.split(" ")) {
    const [side, point] = [SIDES[token[0]], token.slice(1)];
    if (side && point !== "pass") stones.set(point, side);
    else stones.delete(point);
  }
  return stones;
}

class BoardView {
  constructor({ size: [width, height], stars }, crop, name) {
    [[this.left, this.bottom], [this.right, this.top]] = crop?.map(place) ?? [
      [0, 0],
      [width - 1, height - 1],
    ];
    const extent = [this.x(this.right) + FAR_MARGIN, this.y(this.bottom) + FAR_MARGIN];
    [this.stones, this.glow, this.targets] = [shape("g"), shape("g"), shape("g")];
    this.node = shape(
      "svg",
      { class: "board", viewBox: `0 0 ${extent.join(" ")}`, role: "group", "aria-label": name },
      shape("rect", { width: extent[0], height: extent[1],  fill: "url(#wood)" }),
      this.grid(width, height),
      stars.map((point) => this.at(point, { class: "star" }, shape("circle", { r: 3 }))),
      this.stones,
      this.glow,
      this.targets,
    );
    this.node.style.setProperty("--width", extent[0]);
    this.node.style.setProperty("--height", extent[1]);
  }

  x(column) {
    return NEAR_MARGIN + STEP * (column - this.left);
  }

  y(row) {
    return NEAR_MARGIN + STEP * (this.top - row);
  }

  /** The lines and their coordinates. Lines run on a little where the board is cut. */
  grid(width, height) {
    const stub = (isCut) => (isCut ? STEP / 2 : 0);
    const left = this.x(this.left) - stub(this.left > 0);
    const right = this.x(this.right) + stub(this.right < width - 1);
    const top = this.y(this.top) - stub(this.top < height - 1);
    const bottom = this.y(this.bottom) + stub(this.bottom > 0);
    const line = (d, index, count) =>
      shape("path", { d, "stroke-width": index === 0 || index === count - 1 ? 2 : 1 });
    const grid = shape("g", { class: "grid", "aria-hidden": true });
    for (let column = this.left; column <= this.right; column++) {
      const x = this.x(column);
      grid.append(line(`M${x} ${top}V${bottom}`, column, width));
      grid.append(shape("text", { x, y: 14 }, COLUMNS[column]));
    }
    for (let row = this.bottom; row <= this.top; row++) {
      const y = this.y(row);
      grid.append(line(`M${left} ${y}H${right}`, row, height));
      grid.append(shape("text", { x: 13, y }, row + 1));
    }
    return grid;
  }

  /** A group centred on a point, or nothing if the point is not shown. */
  at(point, attributes, ...children) {
    const [column, row] = place(point);
    if (column < this.left || column > this.right || row < this.bottom || row > this.top) return "";
    const transform = `translate(${this.x(column)} ${this.y(row)})`;
    return shape("g", { transform, "data-point": point, ...attributes }, children);
  }

  /** `taken` are stones that a line has captured, `keys` shared liberties, `last` the latest move. */
  show({ stones, taken, labels, keys, last }) {
    const stone = (kind) => ([point, side]) =>
      this.at(
        point,
        { class: `${kind} ${side}` },
        shape("use", { href: `#${side}` }),
        labels.has(point) && shape("text", { "aria-hidden": true }, labels.get(point)),
        point === last && shape("circle", { class: "last", r: labels.has(point) ? 12 : 7 }),
      );
    const dots = keys.filter((point) => !stones.has(point) && !taken.has(point));
    this.stones.replaceChildren(
      ...dots.map((point) => this.at(point, { class: "key" }, shape("circle", { r: 5.5 }))),
      ...[...taken].map(stone("taken")),
      ...[...stones].map(stone("placed")),
    );
  }

  light(points) {
    const ring = (point) => this.at(point, { class: "lit" }, shape("circle", { r: 14.5 }));
    this.glow.replaceChildren(...points.map(ring));
  }

  /** Makes a point answer to the pointer. */
  addTarget(point, attributes) {
    const square = shape("rect", { x: -STEP / 2, y: -STEP / 2, width: STEP, height: STEP, rx: 16 });
    this.targets.append(this.at(point, attributes, square));
  }
}
