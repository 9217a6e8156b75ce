// anaphora-large: a runtime of its own, and a file that is kept in the browser and left out of npm.
import { failure, messageOf } from "./errors.js";
import { packaged, readSource } from "./source.js";
import { WasmModule } from "./wasm-module.js";

export const LARGE = "anaphora-large";

/** @type {typeof import("../pkg/large.js")} Set once `largeModule` has started. */
export let largeBindings;

let attempts = 0;

/** What to import for the bindings. */
async function bindingsSpecifier() {
  // Bundlers copy it like any other file. As a chunk, it would fail a Worker's build in Vite before version 8.
  const address = packaged(new URL("../pkg/large.js", import.meta.url));
  if (address.startsWith("file:") && !address.endsWith("/pkg/large.js")) {
    // A server's bundle may put the copy in a CommonJS folder, where Node would not read it as a module.
    const { bytes } = await readSource(address);
    const code = `${new TextDecoder().decode(bytes)}\n//# sourceURL=${address}`;
    return `data:text/javascript,${encodeURIComponent(code)}`;
  }
  // Browsers remember that an import failed, so each further attempt has an address of its own.
  return attempts++ > 0 ? `${address}?attempt=${attempts}` : address;
}

export const largeModule = new WasmModule(
  async (wasm) => {
    const specifier = await bindingsSpecifier();
    largeBindings = await import(/* @vite-ignore */ /* webpackIgnore: true */ specifier);
    await largeBindings.default(wasm);
  },
  new URL("../pkg/large_bg.wasm", import.meta.url),
  () => failure("model_not_loaded", `the model "${LARGE}" is not loaded; await load("${LARGE}") first`),
);

/**
 * Tells users of npm what to do, when the file is not where a clone has it.
 * @param {Error & { code?: string }} error
 * @returns {never}
 */
export function explainMissingFile(error) {
  if (error.code !== "fetch_failed" && error.code !== "invalid_model") throw error;
  const step = `copy models/${LARGE}.bin from the repository, and call load("${LARGE}", itsAddress)`;
  throw failure(error.code, `${messageOf(error)}. The npm package leaves this model out: ${step}`, error);
}
