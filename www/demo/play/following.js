// The reverse game: the computer instructs, and the visitor moves.

import { nextStep, outcomes, progress } from "../../../js/tangram.js";
import { language } from "../texts.js";
import { instructionFor } from "./instructor.js";
import { changedIds, withOutlines } from "./stage.js";
import { phrases } from "./texts.js";

/** @import { Table } from "./table.js" */

export class FollowingGame {
  #table;
  #step;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#step = nextStep(table.stage, { seesGoal: false });
    table.start("secret", [this.#card(table.stage, undefined, false)]);
  }

  /** The visitor has let go of a piece. @param {string} id */
  released(id) {
    const { board, stage: before } = this.#table;
    const dropped = withOutlines(before, board.objects);
    if (changedIds(before.objects, dropped.objects).length === 0) return;
    const [settled] = outcomes(dropped, [id], { type: "slide", direction: [1, 0], distance: 0, exact: false });
    const isPlaced = progress(withOutlines(dropped, settled)).placed.includes(id);
    const stage = isPlaced ? withOutlines(dropped, settled) : dropped;

    const asked = this.#step;
    const isRight = id === asked?.id;
    const hasTried = isRight && /beside|slide/.test(asked.motion.type);
    this.#step = nextStep(stage, { seesGoal: false, id: asked?.id, hasTried });
    const lead = isPlaced ? "good" : isRight || !asked ? undefined : "notThat";
    this.#table.show(stage, this.#card(stage, lead, isRight && this.#step?.id === id));
    board.highlight([]);
  }

  /** Points at the piece that was described. */
  hint() {
    this.#table.board.highlight(this.#step ? [{ id: this.#step.id, strength: 1 }] : []);
  }

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {"good" | "notThat" | undefined} lead
   * @param {boolean} isTopic
   * @returns {() => import("./replies.js").Card}
   */
  #card(stage, lead, isTopic) {
    const step = this.#step;
    return () => ({
      sentence: (lead ? phrases()[lead] : "") + (step ? instructionFor(step, stage.objects, language(), isTopic) : ""),
      note: phrases().instructorHint,
    });
  }
}
