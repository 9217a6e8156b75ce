// Keeps exceptions out of the wasm. One that passes through it skips Rust's clean-up: the Dialogue in use stays locked, and
// memory and stack are lost until the module stops working. tests/node/memory.test.js checks the result.

/**
 * What the bindings do to a caller's value that can throw, as a getter, a revoked Proxy or a transferred buffer does, and
 * what the wasm gets instead. No field takes NaN, so the call fails with that field's name.
 * Every module has each read, except that one with `onlyWith` comes with that text.
 * @type {{ read: RegExp, instead: string, onlyWith?: string }[]}
 */
const READS = [
  { read: /arg0\.\w+/, instead: "NaN" },
  { read: /arg0\[.*\]/, instead: "NaN" },
  { read: /Number\(arg0\)/, instead: "NaN" },
  { read: /arg0 in arg1/, instead: "false" },
  { read: /Array\.isArray\(arg0\)/, instead: "false" },
  { read: /Object\.entries\(arg0\)/, instead: "[[NaN, NaN]]" },
  { read: /String\(arg1\)/, instead: '"unreadable"' },
  { read: /debugString\(arg1\)/, instead: '"unreadable"', onlyWith: "debugString" },
  { read: /new Uint8Array\(arg0\)/, instead: "new Uint8Array()" },
];

const POINTER_OF = `
function pointerOf(object) {
    if (object.__wbg_ptr) return object.__wbg_ptr;
    throw Object.assign(new Error("the object has been freed"), { code: "invalid_argument" });
}
`;

/**
 * @param {string} code
 * @param {RegExp} pattern
 * @param {string} replacement
 */
function replaceOrThrow(code, pattern, replacement) {
  const replaced = code.replaceAll(pattern, replacement);
  if (replaced !== code) return replaced;
  throw new Error(`the bindings have nothing like ${pattern}; adapt shield.js to this version of wasm-bindgen`);
}

/**
 * The bindings with their reads guarded. It throws if one is not found, as the read may be there in another form.
 * @param {string} bindings As wasm-bindgen wrote them.
 */
export function shielded(bindings) {
  let code = bindings;
  for (const { read, instead, onlyWith } of READS) {
    if (onlyWith && !bindings.includes(onlyWith)) continue;
    const statement = new RegExp(`const ret = (${read.source});`, "g");
    code = replaceOrThrow(code, statement, `let ret; try { ret = $1; } catch { ret = ${instead}; }`);
  }
  if (!/\bclass \w+ \{/.test(bindings)) return code;
  return replaceOrThrow(code, /(wasm\.\w+\()this\.__wbg_ptr/g, "$1pointerOf(this)") + POINTER_OF;
}
