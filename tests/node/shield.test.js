// The build's guard on the bindings notices when wasm-bindgen writes them differently.
import assert from "node:assert/strict";
import { test } from "node:test";
import { shielded } from "../../scripts/lib/shield.js";

const READS = [
  "arg0.length",
  "arg0[arg1 >>> 0]",
  "Number(arg0)",
  "arg0 in arg1",
  "Array.isArray(arg0)",
  "Object.entries(arg0)",
  "String(arg1)",
  "debugString(arg1)",
  "new Uint8Array(arg0)",
];
const CLASS = "export class Dialogue { push() { wasm.dialogue_push(this.__wbg_ptr); } }";
const BINDINGS = [...READS.map((read) => `const ret = ${read};`), CLASS].join("\n");

test("each read and each method is guarded", () => {
  const code = shielded(BINDINGS);
  for (const read of READS) assert.ok(code.includes(`try { ret = ${read}; }`), read);
  assert.ok(code.includes("wasm.dialogue_push(pointerOf(this))"));
});

test("a read or a method in another form fails the build", () => {
  for (const read of READS) {
    assert.throws(() => shielded(BINDINGS.replace(`const ret = ${read}`, `return ${read}`)), /adapt shield.js/, read);
  }
  assert.throws(() => shielded(BINDINGS.replace("__wbg_ptr", "pointer")), /adapt shield.js/);
});
