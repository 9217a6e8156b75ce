// The game in which the visitor instructs and the computer moves.

import { button, pointsOf, svg, update } from "../../shared/elements.js";
import { language } from "../texts.js";
import { percent } from "../widgets.js";
import { instructionFor, nextStep } from "./instructor.js";
import { hear, tidied } from "./operator/hear.js";
import { newTalk, point, undo } from "./operator/talk.js";
import { heardLine, replyCard } from "./replies.js";
import { changedIds, withEvents } from "./stage.js";
import { phrases } from "./texts.js";

/** @import { Point } from "../../../pkg/scene.js" */
/** @import { Highlight } from "../../board/surface.js" */
/** @import { Vocabulary } from "./language/word-file.js" */
/** @import { Card } from "./replies.js" */
/** @import { Table } from "./table.js" */
/** @import { Reply, Talk } from "./operator/talk.js" */

export class InstructingGame {
  #table;
  #vocabularies;
  #onNext;
  #talk;
  /** What is in the box, and not yet sent. */
  #draft = "";
  /** @type {Point | undefined} */
  #cursor;
  /** @type {string | null} */
  #hovered = null;

  /**
   * @param {Table} table
   * @param {Vocabulary[]} vocabularies
   * @param {() => void} onNext
   */
  constructor(table, vocabularies, onNext) {
    this.#table = table;
    this.#vocabularies = vocabularies;
    this.#onNext = onNext;
    this.#talk = newTalk(table.stage);
    table.start("shown", () => ({ sentence: phrases().welcome, note: phrases().welcomeHint }));
  }

  /** Shows on the board what the text would do. @param {string} text */
  preview(text = this.#draft) {
    this.#draft = text;
    const { stage, pending, spot } = this.#talk;
    const { talk, reply } = text.trim() ? this.#hear(text) : { talk: this.#talk, reply: pending?.reply };
    const moved = changedIds(stage.objects, talk.stage.objects);
    const ghosts = talk.stage.objects
      .filter(({ id }) => moved.includes(id))
      .map(({ outline }) => svg("polygon", { class: "ghost", points: pointsOf(outline) }));
    const mark = spot ? [svg("path", { class: "spot", d: `M${spot}m-12 -12l24 24m0 -24l-24 24` })] : [];
    update(this.#table.board.overlay, [...ghosts, ...mark]);
    this.#table.board.highlight(highlightsOf(reply));
  }

  /** @param {string} text */
  say(text) {
    const { talk, reply } = this.#hear(text);
    this.#draft = "";
    // The cursor may move on, so only a click leaves a mark.
    this.#respond({ ...talk, spot: talk.spot && this.#talk.spot }, reply, tidied(text));
  }

  undo() {
    const { talk, reply } = undo(this.#talk);
    this.#respond(talk, reply);
  }

  hint() {
    this.#respond(this.#talk, { kind: "hint" });
  }

  /**
   * @param {string[]} ids
   * @param {Point} [spot]
   */
  pick(ids, spot) {
    const { talk, reply } = point(this.#talk, ids, spot);
    if (reply) return this.#respond(talk, reply);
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
    if (id === this.#hovered) return;
    this.#hovered = id;
    this.#talk = { ...this.#talk, stage: withEvents(this.#talk.stage, { type: "hover", ids: id ? [id] : [] }) };
    this.preview();
  }

  /** @param {string} text */
  #hear(text) {
    return hear({ ...this.#talk, spot: this.#talk.spot ?? this.#cursor }, tidied(text), this.#vocabularies);
  }

  /**
   * @param {Talk} talk
   * @param {Reply} reply
   * @param {string} [text] What was said, unless it was a click.
   */
  #respond(talk, reply, text) {
    if (reply.kind === "next") return this.#onNext();
    const deeds = reply.kind === "done" ? reply.deeds : [];
    const isFresh = !this.#talk.pending && !(reply.kind === "done" && reply.isCorrection);
    this.#talk = talk;
    const card = this.#card(reply);
    const heard = () => (text === undefined ? undefined : heardLine(text, isFresh ? deeds : []));
    this.#table.show(talk.stage, () => ({ ...card(), heard: heard() }), deeds);
    this.preview();
  }

  /**
   * @param {Exclude<Reply, { kind: "next" }>} reply
   * @returns {() => Card}
   */
  #card(reply) {
    const { stage, turns } = this.#talk;
    const say = (/** @type {string} */ text) => this.say(text);
    if (reply.kind !== "hint") return () => replyCard(reply, stage.objects, { say, choose: (ids) => this.pick(ids) });
    const step = nextStep(stage, { seesGoal: true, id: turns.at(-1)?.deeds.at(-1)?.ids[0] });
    return () => {
      if (!step) return { sentence: phrases().solvedHint };
      const text = instructionFor(step, stage, language(), false);
      return { sentence: phrases().suggestion, buttons: [button({ class: "chip" }, () => say(text), text)] };
    };
  }
}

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
