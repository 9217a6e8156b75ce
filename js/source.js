// Where the bytes of a wasm file or a model come from.
import { download } from "./download.js";
import { failure, messageOf } from "./errors.js";

/** @typedef {string | URL | ArrayBuffer | ArrayBufferView} Source A URL or bytes; in Node, also a path. */
/** @typedef {{ bytes: Uint8Array, keep?: () => Promise<void> }} Contents `keep` stores a download that proved sound. */

/** Undefined in a browser. It is not an import, which bundlers would try to follow. */
const nodeFiles = () => globalThis.process?.getBuiltinModule?.("node:fs/promises");

export const isInNode = () => nodeFiles() !== undefined;

/**
 * The source's URL or path, if it has one.
 * @param {unknown} source
 */
export function addressOf(source) {
  if (typeof source !== "string" && !(source instanceof URL)) return undefined;
  // Before version 8, Vite's development server moves this script into its cache and leaves the other files behind.
  return String(source).replace(/(?<=\/node_modules\/)\.vite(?=\/(pkg|models)\/)/, "kosoado");
}

/**
 * The address of one of the package's own files.
 * @param {URL} url Written as `new URL(path, import.meta.url)`, which a bundler rewrites.
 */
export function packaged(url) {
  const address = /** @type {string} */ (addressOf(url));
  // Next.js has webpack give server code the path that a browser would ask for. The file lies in the output folder.
  if (!url.protocol && typeof __webpack_base_uri__ !== "undefined" && `${__webpack_base_uri__}`.startsWith("file:")) {
    return new URL(address.replace(__webpack_public_path__, ""), __webpack_base_uri__).href;
  }
  return address;
}

/**
 * @param {Source} source
 * @param {(url: string) => Promise<Contents>} [get] Gets what is not at hand.
 * @returns {Promise<Contents>}
 */
export async function readSource(source, get = async (url) => ({ bytes: await download(url) })) {
  if (source instanceof ArrayBuffer) return { bytes: new Uint8Array(source) };
  if (ArrayBuffer.isView(source)) return { bytes: new Uint8Array(source.buffer, source.byteOffset, source.byteLength) };
  const address = addressOf(source);
  if (address === undefined) throw failure("invalid_argument", "source: expected a URL or bytes");

  const files = nodeFiles();
  if (!files || /^(https?|blob|data):/i.test(address)) return get(address);
  try {
    return { bytes: await files.readFile(address.startsWith("file:") ? new URL(address) : address) };
  } catch (error) {
    throw failure("fetch_failed", `cannot read ${address}: ${messageOf(error)}`, error);
  }
}
