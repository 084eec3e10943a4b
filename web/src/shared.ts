// The components that the app shares with the page of `seki report`. They live with the Rust source,
// so that `cargo build` needs no Node.

export type * from "../../src/view/report/page/types";
export * from "../../src/view/report/page/card.js";
export * from "../../src/view/report/page/dom.js";
export * from "../../src/view/report/page/frames.js";
export * from "../../src/view/report/page/line.js";
export * from "../../src/view/report/page/scene.js";
export * from "../../src/view/report/page/stage.js";
export * from "../../src/view/report/page/turns.js";
export * from "../../src/view/report/page/words.js";
