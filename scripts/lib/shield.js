// Keeps exceptions out of the wasm. One that passes through it skips Rust's clean-up: the Dialogue in use stays locked, and
// memory and stack are lost until the module stops working. tests/node/memory.test.js checks the result.
import { readFileSync, writeFileSync } from "node:fs";

/**
 * What the bindings do to a caller's value that can throw, as a getter, a revoked Proxy or a transferred buffer does, and
 * what the wasm gets instead. No field takes NaN, so the call fails with that field's name.
 * @type {[RegExp, string][]}
 */
const READS = [
  [/^(arg0\.\w+|arg0\[.*\]|Number\(arg0\))$/, "NaN"],
  [/^(arg0 in arg1|Array\.isArray\(arg0\))$/, "false"],
  [/^Object\.entries\(arg0\)$/, "[[NaN, NaN]]"],
  [/^(debugString|String)\(arg1\)$/, '"unreadable"'],
  [/^new Uint8Array\(arg0\)$/, "new Uint8Array()"],
];

const POINTER_OF = `
function pointerOf(object) {
    if (object.__wbg_ptr) return object.__wbg_ptr;
    throw Object.assign(new Error("the object has been freed"), { code: "invalid_argument" });
}
`;

/** @param {string} file The bindings as wasm-bindgen wrote them. */
export function shieldBindings(file) {
  const shielded = readFileSync(file, "utf8")
    .replace(/const ret = (.*);/g, (line, read) => {
      const instead = READS.find(([pattern]) => pattern.test(read))?.[1];
      return instead ? `let ret; try { ret = ${read}; } catch { ret = ${instead}; }` : line;
    })
    .replace(/(wasm\.\w+\()this\.__wbg_ptr/g, "$1pointerOf(this)");
  writeFileSync(file, shielded + POINTER_OF);
}
