// `understand` runs in a wasm file of its own, which calls back into the dialogue and the text models.
import * as scene from "../pkg/scene.js";
import { loaded } from "./load.js";
import { engine, sceneModule, text as textModels } from "./modules.js";

/** @import * as types from "../pkg/understand.js" */
/** @typedef {scene.Options & types.UtteranceOptions & { model?: scene.ReferenceModel, actions?: Actions }} UnderstandOptions */
/** @typedef {types.Actions} Actions */

export const Actions = {
  /**
   * The actions that a lexicon file declares.
   * @param {string} text
   */
  fromLexicon: (text) => engine.bindings().Actions.fromLexicon(text),
};

/** A scene with a growing history. */
export class Dialogue extends scene.Dialogue {
  /**
   * @param {scene.Scene} start
   * @param {UnderstandOptions} [options] The defaults of every later call.
   */
  constructor(start, options) {
    sceneModule.requireReady();
    super(start, options);
    this.actions = options?.actions;
  }

  /**
   * The clauses of an utterance. The history is not changed.
   * @param {string} text
   * @param {UnderstandOptions} [options]
   */
  understand(text, options) {
    return understandIn(this, text, options);
  }
}

/** @type {(dialogue: object, text: string, options?: UnderstandOptions) => types.Clause[]} */
export function understandIn(dialogue, text, options) {
  const models = loaded.has("parser") && loaded.has("anaphora") ? textModels.bindings() : undefined;
  return engine.bindings().understand(text, dialogue, options, models);
}

/**
 * The clauses of an utterance, with arguments that are objects of the scene.
 * @param {string} text
 * @param {scene.Scene} start
 * @param {UnderstandOptions} [options]
 */
export function understand(text, start, options) {
  sceneModule.requireReady();
  const dialogue = new Dialogue(start, engine.bindings().untilLastWord(options));
  try {
    return dialogue.understand(text, options);
  } finally {
    dialogue.free();
  }
}

/** Asks what an instruction leaves open, and takes answers and corrections. It never changes the dialogue. */
export class Conversation {
  #dialogue;
  #options;
  #state;

  /**
   * @param {Dialogue | { resolver: unknown }} dialogue A `Dialogue` or a `PageDialogue`.
   * @param {UnderstandOptions} [options]
   * @param {unknown} [saved] From `toJSON`.
   */
  constructor(dialogue, options, saved) {
    this.#state = engine.bindings().startConversation(dialogue, options, saved);
    this.#dialogue = dialogue;
    this.#options = options;
  }

  /** @type {(turn: types.TurnKind, input?: unknown, options?: UnderstandOptions) => any} */
  #take(turn, input, options) {
    const taken = engine.bindings().takeTurn(this.#state, turn, input, this.#dialogue, this.#options, options);
    this.#state = taken.state;
    return taken.reply;
  }

  /**
   * @param {string} text
   * @param {UnderstandOptions} [options]
   * @returns {types.ConversationReply}
   */
  hear(text, options) {
    return this.#take("hear", text, options);
  }

  /**
   * @param {string[]} ids
   * @param {UnderstandOptions} [options]
   * @returns {types.ConversationReply | null}
   */
  choose(ids, options) {
    return this.#take("choose", ids, options);
  }

  /**
   * @param {scene.Point} point
   * @param {UnderstandOptions} [options]
   * @returns {types.ConversationReply | null}
   */
  point(point, options) {
    return this.#take("point", point, options);
  }

  /** @param {number} clause */
  refuse(clause) {
    this.#take("refuse", clause);
  }

  offer() {
    this.#take("offer");
  }

  forget() {
    this.#take("forget");
  }

  /** @returns {unknown} */
  toJSON() {
    return structuredClone(this.#state);
  }
}
