// Where the bytes of a wasm file or a model come from.
import { failure, messageOf } from "./errors.js";

/** @typedef {string | URL | ArrayBuffer | ArrayBufferView} Source A URL or bytes; in Node, also a path. */

/**
 * @param {unknown} source
 * @returns {source is string | URL}
 */
export const isAddress = (source) => typeof source === "string" || source instanceof URL;

/**
 * Before version 8, Vite's development server moves this script into its cache and leaves the other files behind.
 * @param {string | URL} source
 */
export const addressOf = (source) =>
  String(source).replace(/(?<=\/node_modules\/)\.vite(?=\/(pkg|models)\/)/, "kosoado");

/**
 * @param {Source} source
 * @param {(url: string) => Promise<Uint8Array>} download Gets what is not at hand.
 * @returns {Promise<Uint8Array>}
 */
export async function readSource(source, download) {
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (!isAddress(source)) throw failure("invalid_argument", "source: expected a URL or bytes");

  const address = addressOf(source);
  // Not an import, which bundlers would try to follow.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (!files || /^(https?|blob|data):/i.test(address)) return download(address);
  try {
    return await files.readFile(address.startsWith("file:") ? new URL(address) : address);
  } catch (error) {
    throw failure("fetch_failed", `cannot read ${address}: ${messageOf(error)}`, error);
  }
}
