// The package's one downloader, for wasm files and models.
import { failure, messageOf } from "./errors.js";

/** @typedef {{ loaded: number, total: number | null }} Progress Bytes. `total` is null if the server does not say. */

/** The wasm refuses a larger model too. Here the limit ends a reply that would never end. */
const MAX_BYTES = 256 * 2 ** 20;

/**
 * The body of a successful reply, whatever its media type. Fails with `fetch_failed` or `limit_exceeded`.
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Uint8Array>}
 */
export async function download(url, options, onProgress) {
  /** @type {(error: unknown) => never} */
  const explain = (error) => {
    // Browsers do not tell a script why a request was refused.
    const hint = "check the network, CORS and the Content-Security-Policy's connect-src";
    throw failure("fetch_failed", `cannot fetch ${url}: ${messageOf(error)}; ${hint}`, error);
  };
  const response = await fetch(url, options).catch(explain);
  if (!response.ok || !response.body) throw failure("fetch_failed", `cannot fetch ${url}: HTTP ${response.status}`);
  const announced = Number(response.headers.get("content-length")) || 0;

  const reader = response.body.getReader();
  const chunks = [];
  let loaded = 0;
  while (true) {
    const { done, value } = await reader.read().catch(explain);
    if (done) return concatenate(chunks, loaded);
    chunks.push(value);
    loaded += value.length;
    const size = Math.max(announced, loaded);
    if (size > MAX_BYTES) {
      await reader.cancel().catch(explain);
      throw failure("limit_exceeded", `${url}: ${size} bytes is over the limit of ${MAX_BYTES}`);
    }
    // A compressed reply announces fewer bytes than its body has.
    onProgress?.({ loaded, total: announced >= loaded ? announced : null });
  }
}

/**
 * @param {Uint8Array[]} chunks
 * @param {number} length
 */
function concatenate(chunks, length) {
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
