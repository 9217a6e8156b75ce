// The package's entry: a thin layer over the wasm files.
import * as scene from "../pkg/scene.js";
import * as text from "../pkg/text.js";
import { LARGE, large } from "./large-model.js";
import { bringUnderstand } from "./load.js";
import { entryModules, sceneModule, textModule } from "./modules.js";
import { nodeFiles } from "./source.js";

export { load } from "./load.js";
export { Actions, Conversation, Dialogue, understand } from "./understand.js";

/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./download.js").Progress} Progress */
/** @typedef {import("./understand.js").UnderstandOptions} UnderstandOptions */

/**
 * Starts the wasm, which is all that the scene functions need. Calling it again is safe.
 * @param {Source} [source] Instead of the packaged scene_bg.wasm.
 * @returns {Promise<void>}
 */
export default async function init(source) {
  const others = entryModules.map((module) => module.start());
  await Promise.all([sceneModule.start(source), ...others, nodeFiles() && bringUnderstand()]);
}

export const resolve = sceneModule.guard(scene.resolve);
export const describe = sceneModule.guard(scene.describe);
export const findExpressions = sceneModule.guard(scene.findExpressions);
export const ReferenceModel = sceneModule.guardClass(scene.ReferenceModel);
/** @typedef {scene.ReferenceModel} ReferenceModel */
export const readTree = sceneModule.guard(scene.readTree);
export const treeFormat = sceneModule.guard(scene.treeFormat);

export const parse = textModule.guard(text.parse);
export const fillOmissions = textModule.guard(text.fillOmissions);

/**
 * A function of the anaphora models, which runs in the wasm file that holds the model of its options.
 * @template {"zeroAnaphora" | "coreference"} Name
 * @param {Name} name
 * @param {(typeof text)[Name]} inText
 * @returns {(typeof text)[Name]}
 */
function withModel(name, inText) {
  const small = textModule.guard(inText);
  /** @typedef {(tree: text.Tree, options?: text.AnaphoraOptions) => any} Call */
  return /** @type {Call} */ (
    (tree, options) => (options?.model === LARGE ? large.bindings()[name] : small)(tree, options)
  );
}

/** Finds the predicates of a tree and their arguments, spoken or omitted. It needs `await load("anaphora")`. */
export const zeroAnaphora = withModel("zeroAnaphora", text.zeroAnaphora);
/** Finds what pronouns and repeated nouns refer back to. It needs `await load("anaphora")`. */
export const coreference = withModel("coreference", text.coreference);
