import { WasmModule } from "./wasm-module.js";
export declare const notInitialized: () => Error & {
    code: string;
};
export declare const sceneModule: WasmModule;
/**
 * The files of the package's other entries. Each adds its own when it is imported, and `init` then starts it too.
 * @type {WasmModule[]}
 */
export declare const entryModules: WasmModule[];
/** @type {import("./lazy-module.js").Lazy<typeof import("../pkg/text.js")>} */
export declare const text: import("./lazy-module.js").Lazy<typeof import("../pkg/text.js")>;
/** @type {import("./lazy-module.js").Lazy<typeof import("../pkg/understand.js")>} */
export declare const engine: import("./lazy-module.js").Lazy<typeof import("../pkg/understand.js")>;
