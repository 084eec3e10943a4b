// Form controls.

import { type Child, element } from "../components/dom.js";

/** Its state is stored under its `name`. */
export function checkbox(name: string, label: string, isChecked: boolean, onChange: () => void) {
  const input = element("input", { type: "checkbox", name, change: onChange });
  input.checked = isChecked;
  return { input, node: element("label", { class: "check" }, input, label) };
}

/** A menu, whose entries are known by their index. */
export function select(labels: string[], chosen: number, onChange: (index: number) => void) {
  const options = labels.map((label) => element("option", {}, label));
  const node = element("select", {}, options);
  node.selectedIndex = chosen;
  node.addEventListener("change", () => onChange(node.selectedIndex));
  return node;
}

export const field = (label: string, control: Child) =>
  element("label", { class: "field" }, element("span", {}, label), control);

export const panel = (title: string, ...content: Child[]) =>
  element("section", { class: "panel", "aria-label": title }, element("h2", {}, title), ...content);

/** A dialog over the page. A press of any button with `data-closes` closes it. */
export function dialog(title: string, ...content: Child[]) {
  const close = element("button", { type: "button", "data-closes": true }, "Close");
  const header = element("header", {}, element("h2", {}, title), close);
  const node = element("dialog", { "aria-label": title }, element("div", {}, header, ...content));
  node.addEventListener("click", ({ target }) => {
    if (target === node || (target instanceof Element && target.closest("[data-closes]"))) node.close();
  });
  return node;
}
