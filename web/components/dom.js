// Builds elements. A string among the children becomes a text node, and never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][] | Leaf[][][]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * Replaces a node's children. Those that are false, missing or empty are left out.
 * @param {Element} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  const shown = children.flat(3).filter((child) => Boolean(child) || child === 0);
  node.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes A function is a listener for the event of its name.
 * @param {Child[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, String(value));
  }
  fill(node, ...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(name, attributes = {}, ...children) {
  return build(document.createElement(name), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(name, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export function button(label, click, attributes = {}) {
  return element("button", { type: "button", click: () => click(), ...attributes }, label);
}

/**
 * @param {string} name
 * @param {string} path An outline on a square of 16.
 * @param {() => unknown} click
 */
export function iconButton(name, path, click) {
  const icon = shape("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, shape("path", { d: path }));
  return button(icon, click, { class: "icon", title: name, "aria-label": name });
}

/**
 * A paragraph, or nothing if there is no text.
 * @param {string | false | null | undefined} text
 * @param {string} [kind]
 */
export function paragraph(text, kind) {
  return text ? element("p", { class: kind }, text) : undefined;
}

/**
 * @param {import("./types").Side} side
 * @param {string | number} [label]
 */
export function stoneIcon(side, label) {
  return element("span", { class: `stone ${side}` }, label);
}

/** @param {import("./types").Side} side @param {string} name */
export const playerName = (side, name) =>
  element("span", { class: "player" }, stoneIcon(side), element("bdi", {}, name));

/** @param {string} text */
export const listItem = (text) => element("li", {}, text);

/** A row of controls. @param {Child[]} controls */
export const tools = (...controls) => element("div", { class: "tools" }, ...controls);

/** Words for a screen reader alone. @param {string} text */
export const unseen = (text) => element("span", { class: "unseen" }, text);

/**
 * A verdict or a result. Proved is filled, likely is dashed, and unknown is grey.
 * @param {Child} label
 * @param {string} tone
 * @param {import("./types").Standing} standing
 */
export function badge(label, tone, standing) {
  return element("span", { class: `badge ${tone} is-${standing}` }, label);
}

/**
 * An element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const node = document.querySelector(selector);
  if (!(node instanceof type)) throw new Error(`the page has no ${selector}`);
  return node;
}
