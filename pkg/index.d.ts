/// <reference lib="esnext.disposable" />
import * as scene from "../pkg/scene.js";
export { Actions, Conversation, Dialogue, understand } from "./instructions.js";
export { load } from "./load.js";
export type Source = import("./source.js").Source;
export type Progress = import("./download.js").Progress;
export type UnderstandOptions = import("./instructions.js").UnderstandOptions;
/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./download.js").Progress} Progress */
/** @typedef {import("./instructions.js").UnderstandOptions} UnderstandOptions */
/**
 * Starts the wasm, which is all that the scene functions need. Calling it again is safe.
 * @param {Source} [source] Instead of the packaged scene_bg.wasm.
 * @returns {Promise<void>}
 */
export default function init(source?: Source): Promise<void>;
export declare const resolve: typeof scene.resolve;
export declare const describe: typeof scene.describe;
export declare const findExpressions: typeof scene.findExpressions;
export declare const ReferenceModel: typeof scene.ReferenceModel;
export type ReferenceModel = scene.ReferenceModel;
/** @typedef {scene.ReferenceModel} ReferenceModel */
export declare const readTree: typeof scene.readTree;
export declare const treeFormat: typeof scene.treeFormat;
/**
 * Finds the sentences, words, phrases and dependencies of Japanese text. It needs `await load("parser")`.
 * @type {typeof import("../pkg/text.js").parse}
 */
export declare const parse: typeof import("../pkg/text.js").parse;
/**
 * The tree's text with its omitted arguments written out.
 * @type {typeof import("../pkg/text.js").fillOmissions}
 */
export declare const fillOmissions: typeof import("../pkg/text.js").fillOmissions;
/**
 * Finds the predicates of a tree and their arguments, spoken or omitted. It needs `await load("anaphora")`.
 * @type {typeof import("../pkg/text.js").zeroAnaphora}
 */
export declare const zeroAnaphora: typeof import("../pkg/text.js").zeroAnaphora;
/**
 * Finds what pronouns and repeated nouns refer back to. It needs `await load("anaphora")`.
 * @type {typeof import("../pkg/text.js").coreference}
 */
export declare const coreference: typeof import("../pkg/text.js").coreference;
/**
 * Goes from a text to its answers in one call. It is quicker than the calls above, and can report its progress.
 * @type {typeof import("../pkg/text.js").analyze}
 */
export declare const analyze: typeof import("../pkg/text.js").analyze;
export type { BasePhrase, Bunsetsu, PastMention, Tree, Mention, Expression, DomainFactor, Word, Description, Candidate, Number, DomainPrior, SalienceFactor, Scene, Sentence, Options, SceneEvent, SceneObject, Explanation, Relation, DialogueContext, Moment, Action, Resolution, ObjectSummary, Origin, WordFactor, Point } from "./scene.js";
export type { Analysis, AnalysisProgress, AnalyzeOptions, Pattern, Link, Replacement, Predicate, Exophor, FilledText, RunnerUp, Insertion, Span, SubjectInSentence, Case, FillRequest, FillOptions, AnaphoraOptions, PredicateKind, Argument, Turn } from "./text.js";
export type { Puzzle, Adjustment, Motion, Spin, AmountSize, PlaceRelation, Amount, Wording, Step, Clause, Way, UtteranceSpan, Follower, Area, SoloItem, Note, Attempt, ClauseArgument, GoalFlaw, Task, Place, Edge, Direction, Refusal } from "./board.js";
export type { TimedWord, UtteranceOptions, ReplyKind, TurnKind, ConversationReply } from "./understand.js";
