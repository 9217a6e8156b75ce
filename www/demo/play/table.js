// What both games show: the board with the goal under its pieces, the progress, and the transcript.

import { progress } from "../../../js/tangram.js";
import { Board } from "../../board/board.js";
import { byId, pointsOf, svg } from "../../shared/elements.js";
import { language } from "../texts.js";
import { part } from "../widgets.js";
import { changedIds } from "./stage.js";
import { phrases } from "./texts.js";
import { Transcript } from "./transcript.js";

/** @import { BoardOptions } from "../../board/board.js" */
/** @import { Deed } from "./deeds.js" */
/** @import { Card } from "./replies.js" */
/** @import { NamedPuzzle } from "./scene-file.js" */

export class Table {
  /** @type {import("./stage.js").Stage} */
  stage;
  #transcript = new Transcript();
  #isSecret = false;
  #isSolved = false;

  /**
   * @param {NamedPuzzle} puzzle
   * @param {BoardOptions} input
   */
  constructor(puzzle, input) {
    this.stage = { ...puzzle, events: [] };
    this.board = new Board(part("table"), { ...input, ...puzzle, language: language() });
    // One path, so that no line shows where the pieces of the solution meet.
    const d = puzzle.goal.map(({ outline }) => `M${pointsOf(outline)}Z`).join("");
    this.board.underlay.append(svg("path", { class: "silhouette", d }));
  }

  /** @returns {NamedPuzzle} */
  get puzzle() {
    const { events, ...puzzle } = this.stage;
    return puzzle;
  }

  /**
   * @param {"shown" | "secret"} goal Who cannot see the goal moves the pieces.
   * @param {(() => Card)[]} cards The latest first.
   */
  start(goal, [card, ...earlier]) {
    this.#isSecret = goal === "secret";
    this.board.setInteractive(this.#isSecret);
    this.#transcript.restart([this.#judged(card), ...earlier]);
  }

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {() => Card} card
   * @param {Deed[]} [deeds] How the pieces got there.
   */
  show(stage, card, deeds = []) {
    const moved = changedIds(this.board.objects, stage.objects);
    for (const object of stage.objects.filter(({ id }) => moved.includes(id))) {
      const motions = deeds.filter(({ ids }) => ids.includes(object.id)).map(({ motion }) => motion);
      const turns = motions.reduce((sum, motion) => sum + (motion?.type === "turn" ? motion.turns : 0), 0);
      this.board.glide(object, { turns, flip: motions.some((motion) => motion?.type === "flip") });
    }
    if (deeds.length > 0) this.focus(deeds[deeds.length - 1].ids);
    this.stage = stage;
    this.#transcript.add(this.#judged(card));
  }

  /** Outlines the pieces that the talk is about. @param {string[]} ids */
  focus(ids) {
    this.board.apply({ type: "operation", t: 0, ids, action: "hold" });
  }

  translate() {
    this.board.setLanguage(language());
    this.#transcript.redraw();
    this.#showProgress();
  }

  get #goalName() {
    return phrases().goals[this.stage.name ?? ""] ?? phrases().ownGoal;
  }

  /**
   * The card, with the news if the move has solved the puzzle.
   * @param {() => Card} card
   * @returns {() => Card}
   */
  #judged(card) {
    const wasSolved = this.#isSolved;
    this.#showProgress();
    if (wasSolved || !this.#isSolved) return card;
    this.focus([]);
    return () => ({ heard: card().heard, sentence: phrases().solved(this.#goalName), note: phrases().solvedHint });
  }

  #showProgress() {
    const { solved, placed } = progress(this.stage);
    const count = solved ? this.stage.objects.length : placed.length;
    const isHidden = this.#isSecret && !solved;
    this.#isSolved = solved;
    part("game").classList.toggle("solved", solved);
    part("game").classList.toggle("secret", this.#isSecret);
    part("goal-name").textContent = phrases().goal(isHidden ? phrases().secretGoal : this.#goalName);
    part("placed").textContent = phrases().placedCount(`${count}`);
    byId("placed-bar", HTMLProgressElement).value = count;
  }
}
