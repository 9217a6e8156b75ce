// The models that `load` knows.
import * as scene from "../pkg/scene.js";
import { explainMissingFile, LARGE } from "./large-model.js";
import { engine, sceneModule, text } from "./modules.js";
import { packaged } from "./source.js";

/**
 * @typedef {object} Model
 * @property {string} address Of its own file.
 * @property {import("./wasm-module.js").WasmModule[]} modules The wasm files that must have started.
 * @property {(name: string, bytes: Uint8Array) => unknown} install Hands the file to the wasm that runs it.
 * @property {"understand"} [brings] What is loaded with it, unasked.
 * @property {boolean} [isKept] Whether a browser keeps the download in Cache Storage.
 * @property {(error: Error) => never} [explainFailure] Adds advice to a failure of its own file.
 */

/** @type {Omit<Model, "address">} */
const inText = { modules: [text.module], install: (name, bytes) => text.bindings().loadModel(name, bytes) };
const anaphora = packaged(new URL("../models/anaphora.bin", import.meta.url));

/** @typedef {keyof typeof TABLE} ModelName */
const TABLE = {
  anaphora: { ...inText, address: anaphora, brings: /** @type {const} */ ("understand") },
  "anaphora-paper": { ...inText, address: packaged(new URL("../models/anaphora-paper.bin", import.meta.url)) },
  parser: { ...inText, address: packaged(new URL("../models/parser.bin", import.meta.url)) },
  [LARGE]: {
    ...inText,
    // Hidden from bundlers, which would look for a file that npm does not have.
    address: anaphora.replace(/[^/]*$/, `${LARGE}.bin`),
    isKept: true,
    explainFailure: explainMissingFile,
  },
  meanings: {
    address: packaged(new URL("../models/meanings.bin", import.meta.url)),
    modules: [sceneModule],
    install: scene.loadModel,
  },
  understand: {
    address: engine.module.address,
    modules: [],
    /** @type {Model["install"]} */
    install: (_, bytes) => engine.module.start(bytes),
  },
};

/** @type {Map<string, Model>} */
export const MODELS = new Map(Object.entries(TABLE));
