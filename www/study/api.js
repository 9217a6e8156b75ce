// Requests to the routes that need the researcher's secret or an annotator's.

/** From the link's fragment, which browsers never send. Empty on a static host. */
export const secret = new URLSearchParams(location.hash.slice(1)).get("secret") ?? "";

/**
 * The response from `/api/PATH`. A refusal throws the server's words, with its `status`.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function send(path, options = {}) {
  const headers = new Headers(options.headers);
  headers.set("Authorization", `Bearer ${encodeURIComponent(secret)}`);
  const address = new URL(`../../api/${path}`, import.meta.url);
  const response = await fetch(address, { ...options, headers });
  const { ok, status, statusText } = response;
  if (!ok) throw Object.assign(new Error((await response.text()) || `${status} ${statusText}`), { status });
  return response;
}

/**
 * The JSON at `/api/PATH`.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export const ask = async (path, options) => (await send(path, options)).json();
