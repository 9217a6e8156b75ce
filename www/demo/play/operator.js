// The computer that moves the pieces. It hands each utterance and click to a `Conversation`.

import { Conversation, Dialogue } from "../../../js/index.js";
import { respond } from "./response.js";
import { presentOf, withEvents, withOperation } from "./stage.js";

/** @import { Point, SceneEvent } from "../../../pkg/scene.js" */
/** @import { Actions } from "../../../pkg/understand.js" */
/** @import { Reply, Response } from "./response.js" */
/** @import { Talk } from "./talk.js" */

export const LEXICON = new URL("../../../lexicons/tangram.txt", import.meta.url);
export const MOST_CHARACTERS = 300;
const MOST_CLAUSES = 20;

export class Operator {
  #actions;

  /** @param {Actions} actions Those of `LEXICON`. */
  constructor(actions) {
    this.#actions = actions;
  }

  /**
   * @param {Talk} talk
   * @param {string} text
   * @returns {Response}
   */
  hear(talk, text) {
    /** @type {Response} */
    const tooLong = { talk, reply: { kind: "tooLong" } };
    if (text.length > MOST_CHARACTERS) return tooLong;
    try {
      return this.#converse(talk, (conversation) => {
        const heard = conversation.hear(text);
        return heard.clauses.length > MOST_CLAUSES ? tooLong : respond(talk, heard, conversation);
      });
    } catch (error) {
      if (Object(error).code === "limit_exceeded") return tooLong;
      throw error;
    }
  }

  /**
   * A click on pieces, or on an empty spot. It answers a question, or else points for what is said next.
   * @param {Talk} talk
   * @param {string[]} ids
   * @param {Point} [spot]
   * @returns {{ talk: Talk, reply?: Reply }}
   */
  point(talk, ids, spot) {
    return this.#converse(talk, (conversation) => {
      const heard = (spot && conversation.point(spot)) || (ids.length > 0 && conversation.choose(ids));
      if (heard) return respond(talk, heard, conversation);
      if (ids.length === 0) return { talk: { ...talk, spot } };
      const stage = withOperation(withEvents(talk.stage, { type: "mention", ids }), ids, "hold");
      return { talk: { ...talk, stage, conversation: conversation.toJSON(), question: undefined } };
    });
  }

  /**
   * @template T
   * @param {Talk} talk
   * @param {(conversation: Conversation) => T} take
   */
  #converse({ stage, spot, conversation }, take) {
    const { objects, events } = stage;
    const now = presentOf(stage);
    // The spot comes first, so that it does not take the attention from a piece that was pointed at since.
    /** @type {SceneEvent[]} */
    const pointing = spot ? [{ type: "pointer", t: events[0]?.t ?? now, x: spot[0], y: spot[1] }] : [];
    const dialogue = new Dialogue({ objects, events: [...pointing, ...events] }, { actions: this.#actions });
    try {
      return take(new Conversation(dialogue, { now }, conversation));
    } finally {
      dialogue.free();
    }
  }
}
