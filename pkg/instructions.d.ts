import * as scene from "../pkg/scene.js";
import type * as types from "../pkg/understand.js";
export type UnderstandOptions = scene.Options & types.UtteranceOptions & {
    model?: scene.ReferenceModel;
    actions?: Actions;
};
export type Actions = types.Actions;
/** @import * as types from "../pkg/understand.js" */
/** @typedef {scene.Options & types.UtteranceOptions & { model?: scene.ReferenceModel, actions?: Actions }} UnderstandOptions */
/** @typedef {types.Actions} Actions */
export declare const Actions: {
    /**
     * The actions that a lexicon file declares.
     * @param {string} text
     */
    fromLexicon: (text: string) => types.Actions;
};
/** A scene with a growing history. */
export declare class Dialogue extends scene.Dialogue {
    actions: types.Actions | undefined;
    /**
     * @param {scene.Scene} start
     * @param {UnderstandOptions} [options] The defaults of every later call.
     */
    constructor(start: scene.Scene, options?: UnderstandOptions);
    /**
     * The clauses of an utterance. The history is not changed.
     * @param {string} text
     * @param {UnderstandOptions} [options]
     */
    understand(text: string, options?: UnderstandOptions): types.Clause[];
}
/** @type {(dialogue: object, text: string, options?: UnderstandOptions) => types.Clause[]} */
export declare function understandIn(dialogue: object, text: string, options: UnderstandOptions | undefined): types.Clause[];
/**
 * The clauses of an utterance, with arguments that are objects of the scene.
 * @param {string} text
 * @param {scene.Scene} start
 * @param {UnderstandOptions} [options]
 */
export declare function understand(text: string, start: scene.Scene, options?: UnderstandOptions): types.Clause[];
/** Asks what an instruction leaves open, and takes answers and corrections. It never changes the dialogue. */
export declare class Conversation {
    #private;
    /**
     * @param {Dialogue | { resolver: unknown }} dialogue A `Dialogue` or a `PageDialogue`.
     * @param {UnderstandOptions} [options]
     * @param {unknown} [saved] From `toJSON`.
     */
    constructor(dialogue: Dialogue | {
        resolver: unknown;
    }, options?: UnderstandOptions, saved?: unknown);
    /**
     * @param {string} text
     * @param {UnderstandOptions} [options]
     * @returns {types.ConversationReply}
     */
    hear(text: string, options?: UnderstandOptions): types.ConversationReply;
    /**
     * @param {string[]} ids
     * @param {UnderstandOptions} [options]
     * @returns {types.ConversationReply | null}
     */
    choose(ids: string[], options?: UnderstandOptions): types.ConversationReply | null;
    /**
     * @param {scene.Point} point
     * @param {UnderstandOptions} [options]
     * @returns {types.ConversationReply | null}
     */
    point(point: scene.Point, options?: UnderstandOptions): types.ConversationReply | null;
    /** @param {number} clause */
    refuse(clause: number): void;
    offer(): void;
    forget(): void;
    /** @returns {unknown} */
    toJSON(): unknown;
}
