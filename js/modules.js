// The wasm files: `init` starts the scene's, and `load` the others.
import startScene from "../pkg/scene.js";
import { failure } from "./errors.js";
import { lazyModule } from "./lazy-module.js";
import { WasmModule } from "./wasm-module.js";

export const notInitialized = () => failure("not_initialized", "kosoado is not ready: call `await init()` first");

// Each address is written out whole, which is how bundlers find the files.
export const sceneModule = new WasmModule(startScene, new URL("../pkg/scene_bg.wasm", import.meta.url), notInitialized);

/**
 * The files of the package's other entries. Each adds its own when it is imported, and `init` then starts it too.
 * @type {WasmModule[]}
 */
export const entryModules = [];

/** @type {import("./lazy-module.js").Lazy<typeof import("../pkg/text.js")>} */
export const text = lazyModule(
  new URL("../pkg/text.js", import.meta.url),
  new URL("../pkg/text_bg.wasm", import.meta.url),
  'no model is loaded: call `await load("anaphora")` or `await load("parser")` first',
);

/** @type {import("./lazy-module.js").Lazy<typeof import("../pkg/understand.js")>} */
export const engine = lazyModule(
  new URL("../pkg/understand.js", import.meta.url),
  new URL("../pkg/understand_bg.wasm", import.meta.url),
  '`understand` is not loaded; await load("understand") first',
);
