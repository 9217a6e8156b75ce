import { WasmModule } from "./wasm-module.js";
export declare const sceneModule: WasmModule;
export declare const textModule: WasmModule;
