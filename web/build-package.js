// Builds the JavaScript package that the app runs on, unless it is built already.

import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const folder = new URL("../bindings/js/", import.meta.url);

if (!existsSync(new URL("dist/wasm/goseki_bg.wasm", folder))) {
  execSync("npm ci && npm run build", { cwd: folder, stdio: "inherit" });
}
