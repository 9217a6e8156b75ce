// A wasm file whose bindings, too, are downloaded only when it is started.
import { failure } from "./errors.js";
import { packaged, readSource } from "./source.js";
import { WasmModule } from "./wasm-module.js";

/**
 * @template Bindings
 * @typedef {{ module: WasmModule, bindings: () => Bindings }} Lazy
 */

/**
 * What to import for the bindings.
 * @param {string} address
 * @param {number} attempt
 */
async function specifierOf(address, attempt) {
  if (address.startsWith("file:") && !/\/pkg\/\w+\.js$/.test(address)) {
    // A server's bundle may put the copy in a CommonJS folder, where Node would not read it as a module.
    const { bytes } = await readSource(address);
    const code = `${new TextDecoder().decode(bytes)}\n//# sourceURL=${address}`;
    return `data:text/javascript,${encodeURIComponent(code)}`;
  }
  // Browsers remember that an import failed, so each further attempt has an address of its own.
  return attempt > 0 ? `${address}?attempt=${attempt}` : address;
}

/**
 * @param {URL} script Bundlers copy it like any other file. As a chunk, it would fail a Worker's build in Vite 7.
 * @param {URL} wasm
 * @param {string} tooEarly The message for a call before it has started.
 * @returns {Lazy<any>}
 */
export function lazyModule(script, wasm, tooEarly) {
  /** @type {any} */
  let bindings;
  let attempts = 0;
  const module = new WasmModule(
    async (options) => {
      const specifier = await specifierOf(packaged(script), attempts++);
      bindings = await import(/* @vite-ignore */ /* webpackIgnore: true */ specifier);
      await bindings.default(options);
    },
    wasm,
    () => failure("model_not_loaded", tooEarly),
  );
  return { module, bindings: module.guard(() => bindings) };
}
