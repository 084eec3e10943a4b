// Serves the built app as a plain static host would, from a folder that is not the root.

import { fileURLToPath } from "node:url";
import { preview } from "vite";

export async function serve() {
  const server = await preview({
    root: fileURLToPath(new URL("..", import.meta.url)),
    configFile: false,
    base: "/some/folder/",
    appType: "mpa",
    logLevel: "warn",
    preview: { host: "127.0.0.1", port: 0 },
  });
  return {
    url: `http://127.0.0.1:${server.httpServer.address().port}/some/folder/`,
    close: () => server.close(),
  };
}

/** Opens a record through the file picker. */
export function openRecord(page, name, content) {
  return page.setInputFiles("input[type=file]", {
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  });
}
