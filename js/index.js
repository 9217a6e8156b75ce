// The package's entry: a thin layer over the wasm files.
import * as scene from "../pkg/scene.js";
import { bring } from "./load.js";
import { entryModules, sceneModule, text } from "./modules.js";
import { isInNode } from "./source.js";

export { Actions, Conversation, Dialogue, understand } from "./instructions.js";
export { load } from "./load.js";

/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./download.js").Progress} Progress */
/** @typedef {import("./instructions.js").UnderstandOptions} UnderstandOptions */

/**
 * Starts the wasm, which is all that the scene functions need. Calling it again is safe.
 * @param {Source} [source] Instead of the packaged scene_bg.wasm.
 * @returns {Promise<void>}
 */
export default async function init(source) {
  const others = entryModules.map((module) => module.start());
  await Promise.all([sceneModule.start(source), ...others, isInNode() && bring("understand")]);
}

export const resolve = sceneModule.guard(scene.resolve);
export const describe = sceneModule.guard(scene.describe);
export const findExpressions = sceneModule.guard(scene.findExpressions);
export const ReferenceModel = sceneModule.guardClass(scene.ReferenceModel);
/** @typedef {scene.ReferenceModel} ReferenceModel */
export const readTree = sceneModule.guard(scene.readTree);
export const treeFormat = sceneModule.guard(scene.treeFormat);

/**
 * Finds the sentences, words, phrases and dependencies of Japanese text. It needs `await load("parser")`.
 * @type {typeof import("../pkg/text.js").parse}
 */
export const parse = (...args) => text.bindings().parse(...args);
/**
 * The tree's text with its omitted arguments written out.
 * @type {typeof import("../pkg/text.js").fillOmissions}
 */
export const fillOmissions = (...args) => text.bindings().fillOmissions(...args);
/**
 * Finds the predicates of a tree and their arguments, spoken or omitted. It needs `await load("anaphora")`.
 * @type {typeof import("../pkg/text.js").zeroAnaphora}
 */
export const zeroAnaphora = (...args) => text.bindings().zeroAnaphora(...args);
/**
 * Finds what pronouns and repeated nouns refer back to. It needs `await load("anaphora")`.
 * @type {typeof import("../pkg/text.js").coreference}
 */
export const coreference = (...args) => text.bindings().coreference(...args);
/**
 * Goes from a text to its answers in one call. It is quicker than the calls above, and can report its progress.
 * @type {typeof import("../pkg/text.js").analyze}
 */
export const analyze = (...args) => text.bindings().analyze(...args);
