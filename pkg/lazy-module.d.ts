import { WasmModule } from "./wasm-module.js";
export type Lazy<Bindings> = {
    module: WasmModule;
    bindings: () => Bindings;
};
/**
 * @param {URL} script Bundlers copy it like any other file. As a chunk, it would fail a Worker's build in Vite 7.
 * @param {URL} wasm
 * @param {string} tooEarly The message for a call before it has started.
 * @returns {Lazy<any>}
 */
export declare function lazyModule(script: URL, wasm: URL, tooEarly: string): Lazy<any>;
