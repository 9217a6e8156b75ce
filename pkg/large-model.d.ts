import { WasmModule } from "./wasm-module.js";
export declare const LARGE = "anaphora-large";
/** @type {typeof import("../pkg/large.js")} Set once `largeModule` has started. */
export declare let largeBindings: typeof import("../pkg/large.js");
export declare const largeModule: WasmModule;
/**
 * Tells users of npm what to do, when the file is not where a clone has it.
 * @param {Error & { code?: string }} error
 * @returns {never}
 */
export declare function explainMissingFile(error: Error & {
    code?: string;
}): never;
