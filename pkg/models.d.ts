import * as scene from "../pkg/scene.js";
import { explainMissingFile } from "./large-model.js";
export type Model = {
    /**
     * Of its own file.
     */
    address: string;
    /**
     * The wasm files that must have started.
     */
    modules: import("./wasm-module.js").WasmModule[];
    /**
     * Hands the file to the wasm that runs it.
     */
    install: (name: string, bytes: Uint8Array) => unknown;
    /**
     * What is loaded with it, unasked.
     */
    brings?: "understand";
    /**
     * Whether a browser keeps the download in Cache Storage.
     */
    isKept?: boolean;
    /**
     * Adds advice to a failure of its own file.
     */
    explainFailure?: (error: Error) => never;
};
export type ModelName = keyof typeof TABLE;
/** @typedef {keyof typeof TABLE} ModelName */
declare const TABLE: {
    anaphora: {
        modules: import("./wasm-module.js").WasmModule[];
        install: (name: string, bytes: Uint8Array) => unknown;
        isKept?: boolean;
        explainFailure?: (error: Error) => never;
        address: string;
        brings: "understand";
    };
    "anaphora-paper": {
        modules: import("./wasm-module.js").WasmModule[];
        install: (name: string, bytes: Uint8Array) => unknown;
        brings?: "understand";
        isKept?: boolean;
        explainFailure?: (error: Error) => never;
        address: string;
    };
    parser: {
        modules: import("./wasm-module.js").WasmModule[];
        install: (name: string, bytes: Uint8Array) => unknown;
        brings?: "understand";
        isKept?: boolean;
        explainFailure?: (error: Error) => never;
        address: string;
    };
    "anaphora-large": {
        modules: import("./wasm-module.js").WasmModule[];
        install: (name: string, bytes: Uint8Array) => unknown;
        brings?: "understand";
        address: string;
        isKept: boolean;
        explainFailure: typeof explainMissingFile;
    };
    meanings: {
        address: string;
        modules: import("./wasm-module.js").WasmModule[];
        install: typeof scene.loadModel;
    };
    understand: {
        address: string;
        modules: never[];
        /** @type {Model["install"]} */
        install: Model["install"];
    };
};
/** @type {Map<string, Model>} */
export declare const MODELS: Map<string, Model>;
export {};
