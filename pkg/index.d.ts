/// <reference lib="esnext.disposable" />
import * as scene from "../pkg/scene.js";
import * as text from "../pkg/text.js";
export { load } from "./load.js";
export type Source = import("./source.js").Source;
export type Progress = import("./download.js").Progress;
/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./download.js").Progress} Progress */
/**
 * Starts the wasm, which is all that the scene functions need. Calling it again is safe.
 * @param {Source} [source] Instead of the packaged scene_bg.wasm.
 * @returns {Promise<void>}
 */
export default function init(source?: Source): Promise<void>;
export declare const resolve: typeof scene.resolve;
export declare const describe: typeof scene.describe;
export declare const findExpressions: typeof scene.findExpressions;
export declare const Dialogue: typeof scene.Dialogue;
export type Dialogue = scene.Dialogue;
/** @typedef {scene.Dialogue} Dialogue */
export declare const ReferenceModel: typeof scene.ReferenceModel;
export type ReferenceModel = scene.ReferenceModel;
/** @typedef {scene.ReferenceModel} ReferenceModel */
export declare const readTree: typeof scene.readTree;
export declare const treeFormat: typeof scene.treeFormat;
export declare const parse: typeof text.parse;
export declare const fillOmissions: typeof text.fillOmissions;
/**
 * Finds the predicates of a tree and their arguments, spoken or omitted. It needs `await load("anaphora")`, or the
 * model that `options` names.
 * @param {text.Tree} tree
 * @param {text.AnaphoraOptions} [options]
 * @returns {text.Predicate[]}
 */
export declare function zeroAnaphora(tree: text.Tree, options?: text.AnaphoraOptions): text.Predicate[];
export type { BasePhrase, Bunsetsu, Tree, Mention, Expression, DomainFactor, Word, Description, Candidate, Number, DomainPrior, SalienceFactor, Scene, Sentence, Options, SceneEvent, SceneObject, Explanation, Relation, Action, Resolution, Origin, WordFactor, Point } from "./scene.js";
export type { Pattern, Predicate, Exophor, FilledText, Span, RunnerUp, Insertion, SubjectInSentence, Case, AnaphoraOptions, PredicateKind, Argument } from "./text.js";
export type { Puzzle, Adjustment, Motion, UtteranceSpan, Area, SoloItem, GoalFlaw, Task, Edge } from "./board.js";
