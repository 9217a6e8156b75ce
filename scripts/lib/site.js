// The static site, on loopback or copied for a host. It has no dependencies, so that `npm start` works on a fresh clone.
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { cp, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { ROOT } from "./shell.js";

/** What the pages need. */
const SITE = ["index.html", "js", "lexicons/tangram.txt", "models", "pkg", "study/goals", "www"];
const LICENSES = ["LICENSE-APACHE", "LICENSE-MIT"];
// Nothing else is served: a study's data may lie in the same folder.
const PUBLIC = ["", "docs", ...SITE];

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".md": "text/plain; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/**
 * @param {{ base: string, root: string, folders: string[] }} site
 * @param {import("node:http").IncomingMessage} request
 * @param {import("node:http").ServerResponse} response
 */
async function reply({ base, root, folders }, request, response) {
  const { pathname, search } = new URL(`http://localhost${request.url}`);
  const path = posix.normalize(decodeURIComponent(pathname).replaceAll("\\", "/"));
  const name = path.slice(base.length);
  const isPublic = folders.some((entry) => `${name}/`.startsWith(`${entry}/`));
  if (!path.startsWith(base) || !isPublic) throw new Error("not part of the site");
  const file = join(root, name, path.endsWith("/") ? "index.html" : "");
  const stats = await stat(file);
  if (stats.isDirectory()) return response.writeHead(302, { location: `${encodeURI(path)}/${search}` }).end();
  response.writeHead(200, {
    "content-type": MEDIA_TYPES[extname(file)] ?? "application/octet-stream",
    "content-length": stats.size,
    "cache-control": "no-cache",
  });
  await pipeline(createReadStream(file), response);
}

/**
 * @param {object} options
 * @param {number} [options.port] 0 takes a free one.
 * @param {string} [options.base] The site's path, with a slash at each end.
 * @param {string} [options.root]
 * @param {string[]} [options.folders] What is served of `root`.
 */
export async function serveSite({ port = 0, base = "/", root = ROOT, folders = PUBLIC }) {
  const server = createServer((request, response) =>
    reply({ base, root, folders }, request, response).catch(
      () => response.headersSent || response.writeHead(404).end("Not found\n"),
    ),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${base}`, close: () => server.close().closeAllConnections() };
}

/**
 * Copies what the pages need, and the licences.
 * @param {string} folder
 */
export async function copySite(folder) {
  const filter = (/** @type {string} */ path) => !path.endsWith(".d.ts");
  for (const entry of [...SITE, ...LICENSES]) {
    await cp(join(ROOT, entry), join(folder, entry), { recursive: true, filter });
  }
}
