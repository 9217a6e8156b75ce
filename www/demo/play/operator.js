// The computer that moves the pieces. It hands each utterance and click to a `Conversation`.

import { Conversation, Dialogue } from "../../../js/index.js";
import { isMove } from "./deeds.js";
import { respond } from "./response.js";
import { presentOf, withEvents, withOperation } from "./stage.js";
import { gistOf, pointsAtItself, pointsNowhere, readingsOf, withoutPlaces } from "./voice/readings.js";
import { textOf } from "./voice/timings.js";

/** @import { Point, SceneEvent } from "../../../pkg/scene.js" */
/** @import { Actions } from "../../../pkg/understand.js" */
/** @import { Reply, Response } from "./response.js" */
/** @import { Talk } from "./talk.js" */
/** @import { Heard, Reading } from "./voice/readings.js" */
/** @import { Recognised } from "./voice/timings.js" */
/** @import { Trail } from "./voice/trail.js" */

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
    return this.#take(talk, text).response;
  }

  /**
   * Acts on speech if all its readings agree, and otherwise offers the likeliest.
   * @param {Talk} talk
   * @param {Recognised} recognised
   * @param {Trail} trail
   * @returns {Response}
   */
  hearSpoken(talk, recognised, trail) {
    const text = textOf(recognised);
    if (text.length > MOST_CHARACTERS) return this.hear(talk, text);
    const readings = readingsOf(talk, recognised, trail);
    const all = readings.map((reading) => {
      const taken = this.#take(talk, text, reading);
      return pointsNowhere(taken.heard, text, reading) ? this.#take(talk, text, withoutPlaces(reading)) : taken;
    });
    const plausible = all.filter(({ heard }) => !pointsAtItself(heard, talk));
    const left = plausible.length > 0 ? plausible : readings.map((one) => this.#take(talk, text, withoutPlaces(one)));
    if (new Set(left.map(({ heard }) => gistOf(heard))).size === 1) return left[0].response;
    for (const { response, offered } of left) {
      if (!offered || response.reply.kind !== "done" || !response.reply.deeds.some(isMove)) continue;
      /** @type {Reply} */
      const reply = { kind: "unsure", deeds: response.reply.deeds };
      return { talk: { ...talk, conversation: offered, question: reply }, reply };
    }
    return { talk, reply: { kind: "unsure", deeds: [] } };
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
   * @param {Talk} talk
   * @param {string} text
   * @param {Reading} [reading] Of speech.
   * @returns {{ heard: Heard, response: Response, offered?: unknown }} `offered` is the state of a conversation
   *   that has asked first.
   */
  #take(talk, text, reading) {
    /** @type {{ heard: Heard, response: Response }} */
    const tooLong = { heard: { kind: "unclear", clauses: [] }, response: { talk, reply: { kind: "tooLong" } } };
    if (text.length > MOST_CHARACTERS) return tooLong;
    /** @param {Conversation} conversation */
    const take = (conversation) => {
      const heard = conversation.hear(text, reading && { words: reading.words, now: reading.words[0].t });
      if (heard.clauses.length > MOST_CLAUSES) return tooLong;
      const response = respond(talk, heard, conversation);
      if (!reading || response.reply.kind !== "done" || heard.kind !== "act") return { heard, response };
      conversation.offer();
      return { heard, response, offered: conversation.toJSON() };
    };
    try {
      return this.#converse(talk, take, reading?.events);
    } catch (error) {
      if (Object(error).code === "limit_exceeded") return tooLong;
      throw error;
    }
  }

  /**
   * @template T
   * @param {Talk} talk
   * @param {(conversation: Conversation) => T} take
   * @param {SceneEvent[]} [events]
   */
  #converse(talk, take, events = historyOf(talk)) {
    const dialogue = new Dialogue({ objects: talk.stage.objects, events }, { actions: this.#actions });
    try {
      return take(new Conversation(dialogue, { now: presentOf(talk.stage) }, talk.conversation));
    } finally {
      dialogue.free();
    }
  }
}

/**
 * The spot comes first, so that it does not take the attention from a piece that was pointed at since.
 * @param {Talk} talk
 * @returns {SceneEvent[]}
 */
function historyOf({ stage, spot }) {
  const t = stage.events[0]?.t ?? presentOf(stage);
  return spot ? [{ type: "pointer", t, x: spot[0], y: spot[1] }, ...stage.events] : stage.events;
}
