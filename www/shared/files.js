import { html } from "./elements.js";

// The browser may ask where to save before it reads the address.
const KEEP_ADDRESS_MS = 60_000;

/**
 * Offers `text` as a download.
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}

/** @param {string | URL} address */
export async function fetchText(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address}: ${response.status} ${response.statusText}`);
  return response.text();
}
