// A file's bytes as text.

export const ENCODINGS = ["UTF-8", "Shift_JIS", "EUC-JP", "UTF-16LE", "UTF-16BE"];

/**
 * The encoding that a byte order mark names, or else UTF-8.
 * @param {Uint8Array} bytes
 */
export function likelyEncoding([first, second]) {
  if (first === 0xff && second === 0xfe) return "UTF-16LE";
  return first === 0xfe && second === 0xff ? "UTF-16BE" : "UTF-8";
}

/**
 * `undefined` if the bytes are not text in this encoding.
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
export function decode(bytes, encoding) {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-16 without a mark can be valid in another encoding, but gives control characters there. In the wrong byte
    // order its line breaks become U+0A00 and U+0D00, and its full stops U+0230.
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
    return /[\0-\x08\u0230\ufffe]|\u0a00|\u0d00/.test(text) ? undefined : text;
  } catch {
    return undefined;
  }
}
