// The game in which the visitor instructs and the computer moves.

import { nextStep } from "../../../js/tangram.js";
import { pointsOf, svg, update } from "../../shared/elements.js";
import { percent } from "../widgets.js";
import { cardOf } from "./replies.js";
import { rewind } from "./response.js";
import { changedIds, withEvents } from "./stage.js";
import { newTalk } from "./talk.js";
import { phrases } from "./texts.js";
import { MOST_EARLIER } from "./transcript.js";
import { textOf } from "./voice/timings.js";
import { Trail } from "./voice/trail.js";

/** @import { Point } from "../../../pkg/scene.js" */
/** @import { Highlight } from "../../board/surface.js" */
/** @import { Operator } from "./operator.js" */
/** @import { Reply, Response } from "./response.js" */
/** @import { Exchange } from "./replies.js" */
/** @import { Table } from "./table.js" */
/** @import { Talk } from "./talk.js" */

/** @typedef {{ talk: Talk, exchanges: Exchange[] }} Past All that has been said and done, the latest exchange first. */

export class InstructingGame {
  #table;
  #operator;
  #onNext;
  #talk;
  #exchanges;
  /** What is in the box, and not yet sent. */
  #draft = "";
  /** @type {Point | undefined} */
  #cursor;
  /** @type {string | null} */
  #hovered = null;
  #trail = new Trail();

  /**
   * @param {Table} table
   * @param {Operator} operator
   * @param {() => void} onNext
   * @param {Past} [past] To go on from.
   */
  constructor(table, operator, onNext, past) {
    this.#table = table;
    this.#operator = operator;
    this.#onNext = onNext;
    this.#talk = past?.talk ?? newTalk(table.stage);
    this.#exchanges = past?.exchanges ?? [];
    const welcome = () => ({ sentence: phrases().welcome, note: phrases().welcomeHint });
    table.start("shown", [...this.#exchanges.map((exchange) => this.#card(exchange)), welcome]);
  }

  /** @returns {Past} */
  get past() {
    // The cursor will be somewhere else.
    const stage = this.#hovered ? withEvents(this.#talk.stage, { type: "hover", ids: [] }) : this.#talk.stage;
    return { talk: { ...this.#talk, stage }, exchanges: this.#exchanges };
  }

  /** Shows on the board what the text would do, or what is offered for speech. @param {string} text */
  preview(text = this.#draft) {
    this.#draft = text;
    const { stage, spot, question } = this.#talk;
    const tried = text.trim() || (question?.kind === "unsure" ? phrases().yes : "");
    const { talk, reply } = tried ? this.#hear(tried) : { talk: this.#talk, reply: undefined };
    const moved = changedIds(stage.objects, talk.stage.objects);
    const ghosts = talk.stage.objects
      .filter(({ id }) => moved.includes(id))
      .map(({ outline }) => svg("polygon", { class: "ghost", points: pointsOf(outline) }));
    const mark = spot ? [svg("path", { class: "spot", d: `M${spot}m-12 -12l24 24m0 -24l-24 24` })] : [];
    update(this.#table.board.overlay, [...ghosts, ...mark]);
    this.#table.board.highlight(highlightsOf(talk.question ?? reply));
  }

  /**
   * Returns whether the text was made sense of.
   * @param {string} text
   */
  say(text) {
    const { talk, reply } = this.#hear(text);
    this.#draft = "";
    // The cursor may move on, so only a click leaves a mark.
    this.#respond({ talk: { ...talk, spot: talk.spot && this.#talk.spot }, reply }, text.trim());
    return !isMisread(reply);
  }

  /** @param {import("./voice/timings.js").Recognised} recognised */
  saySpoken(recognised) {
    this.#respond(this.#operator.hearSpoken(this.#talk, recognised, this.#trail), textOf(recognised));
  }

  undo() {
    this.#respond(rewind(this.#talk, "undo"));
  }

  hint() {
    this.#respond({ talk: this.#talk, reply: { kind: "hint" } });
  }

  /**
   * @param {string[]} ids
   * @param {Point} [spot]
   */
  pick(ids, spot) {
    if (spot) this.#trail.add({ t: performance.now(), id: ids[0] ?? null, point: spot, isClick: true });
    const { talk, reply } = this.#operator.point(this.#talk, ids, spot);
    if (reply) return this.#respond({ talk, reply });
    this.#talk = talk;
    if (ids.length > 0) this.#table.focus(ids);
    this.preview();
  }

  /**
   * @param {string | null} id
   * @param {Point | null} place
   */
  follow(id, place) {
    this.#cursor = place ?? undefined;
    this.#trail.add({ t: performance.now(), id, point: place });
    if (id === this.#hovered) return;
    this.#hovered = id;
    this.#talk = { ...this.#talk, stage: withEvents(this.#talk.stage, { type: "hover", ids: id ? [id] : [] }) };
    this.preview();
  }

  /** @param {string} text */
  #hear(text) {
    return this.#operator.hear({ ...this.#talk, spot: this.#talk.spot ?? this.#cursor }, text.trim());
  }

  /**
   * @param {Response} response
   * @param {string} [text] What was said, unless it was a click.
   */
  #respond({ talk, reply }, text) {
    if (reply.kind === "next") return this.#onNext();
    /** @type {Exchange} */
    const exchange = {
      text,
      reply,
      objects: talk.stage.objects,
      isFresh: !this.#talk.question && !(reply.kind === "done" && reply.isCorrection),
      question: isMisread(reply) ? talk.question : undefined,
      step: reply.kind === "hint" ? nextStep(talk.stage, { seesGoal: true, id: talk.turns.at(-1)?.ids[0] }) : null,
    };
    this.#talk = talk;
    this.#exchanges = [exchange, ...this.#exchanges.slice(0, MOST_EARLIER)];
    this.#table.show(talk.stage, this.#card(exchange), reply.kind === "done" ? reply.deeds : []);
    this.preview();
  }

  /** @param {Exchange} exchange */
  #card(exchange) {
    /** @type {import("./replies.js").Listeners} */
    const listeners = { say: (text) => this.say(text), choose: (ids) => this.pick(ids) };
    return () => cardOf(exchange, this.#talk.stage.area, listeners);
  }
}

/** Whether the words are at fault, and nothing is offered in their place. @param {Reply} reply */
const isMisread = (reply) =>
  ["nothing", "puzzled", "tooLong"].includes(reply.kind) || ("deeds" in reply && reply.deeds.length === 0);

/**
 * @param {Reply | undefined} reply
 * @returns {Highlight[]}
 */
function highlightsOf(reply) {
  const candidates = reply?.kind === "done" ? reply.deeds : reply?.kind === "which" ? reply.options : [];
  const each = candidates.flatMap(({ ids, probability }) => ids.map((id) => ({ id, probability })));
  return each
    .filter(({ id, probability }, index) => probability > 0 && each.findIndex((other) => other.id === id) === index)
    .map(({ id, probability }) => ({ id, strength: Math.max(probability, 0.5), label: percent(probability) }));
}
