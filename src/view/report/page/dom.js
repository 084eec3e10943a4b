// Builds elements. A string among the children becomes a text node, and never markup.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const element = (name, attributes = {}, ...children) =>
  fill(document.createElement(name), attributes, children);

const shape = (name, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/** Listeners for the mouse, a finger and the keyboard alike. */
const pointing = (enter, leave) => ({
  pointerenter: enter,
  focus: enter,
  pointerleave: (event) => event.pointerType !== "touch" && leave(),
  blur: leave,
});

const SIDE_NAMES = { black: "Black", white: "White" };

const stoneIcon = (side, label) => element("span", { class: `stone ${side}` }, label);

const verdictTone = ({ verdict, proved }) =>
  !proved ? "unknown" : /^(.*complete-)?seki$/.test(verdict) ? "even" : "sharp";
