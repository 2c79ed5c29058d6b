// A strict static server: a missing file is a 404, and the site lives under a sub-path, as it does on GitHub Pages.
// Usage: node scripts/serve.js [PORT]

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const BASE = "/rubik/";

/**
 * Serves a folder to this machine only, with `NAME.gz` in place of `NAME` where there is one.
 * @param {string} folder
 * @param {number} port 0 for any free one
 * @param {{ hidesHtml?: boolean }} host whether to redirect `NAME.html` to `NAME`, as some hosts do
 */
export async function serve(folder = DIST, port = 0, { hidesHtml = false } = {}) {
  const files = sirv(folder, { dev: true, etag: true, gzip: true, extensions: ["html"] });
  const server = createServer((request, response) => {
    if (hidesHtml && request.url?.endsWith(".html")) {
      response.writeHead(308, { location: request.url.replace(/(index)?\.html$/, "") }).end();
    } else if (request.url?.startsWith(BASE)) {
      request.url = request.url.slice(BASE.length - 1);
      files(request, response);
    } else {
      response.writeHead(request.url === "/" ? 302 : 404, { location: BASE }).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${BASE}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const port = Number(process.argv[2] ?? 8080);
  const { url } = await serve(DIST, port).catch((error) => {
    console.error(`${error.message}\nChoose another port with: make serve PORT=${port + 1}`);
    process.exit(1);
  });
  console.log(`Rubik is at ${url} (Ctrl-C stops it)`);
}
