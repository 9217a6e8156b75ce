// The computer as the one who sees the goal. It instructs in the reverse game, and gives the hints in the other.

import { describe } from "../../../js/index.js";
import { outcomes, progress } from "../../../js/tangram.js";
import { withoutColors } from "../pieces.js";
import { DISTANCES } from "./operator/motions.js";
import { centerOfPiece, withOutlines } from "./stage.js";
import { termsOf } from "./terms.js";
import { playTexts } from "./texts.js";

/** @import { Motion } from "../../../js/tangram.js" */
/** @import { Task } from "../../../pkg/board.js" */
/** @import { Point } from "../../../pkg/scene.js" */
/** @import { Language } from "../../shared/language.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {{ id: string, motion: Motion }} Step */

/** Colours alone would make a dull description, so they are used only if nothing else is this sure. */
const SURE = 0.9;

/**
 * The next thing to do, or nothing once the puzzle is solved.
 * @param {Stage} stage
 * @param {object} partner
 * @param {boolean} partner.seesGoal
 * @param {string} [partner.id] The piece in hand, which is finished first.
 * @param {boolean} [partner.hasTried] Whether it has been put down where it was asked for, and missed.
 * @returns {Step | undefined}
 */
export function nextStep(stage, { seesGoal, id: current, hasTried }) {
  const { solved, tasks } = progress(stage);
  const task = tasks.find(({ id }) => id === current) ?? tasks.find(({ neighbours }) => neighbours.length) ?? tasks[0];
  if (solved || !task) return undefined;
  const { id, flip, turns, slide } = task;
  if (flip) return { id, motion: { type: "flip", vertical: false } };
  if (turns) return { id, motion: { type: "turn", turns } };
  const beside = hasTried && id === current ? undefined : besideNeighbour(stage, task);
  if (beside || seesGoal) return { id, motion: beside ?? { type: "fit" } };
  const length = Math.hypot(...slide);
  const distance = length < 100 ? DISTANCES.LITTLE : length < 220 ? DISTANCES.USUAL : DISTANCES.LOT;
  return { id, motion: { type: "slide", direction: slide, distance, exact: false } };
}

/**
 * A side of a placed piece that, taken at its word, is the slot.
 * @param {Stage} stage
 * @param {Task} task
 */
function besideNeighbour(stage, { id, slide, neighbours }) {
  const own = centerOfPiece(stage, id);
  /** @type {Motion[]} */
  const motions = neighbours.map((other) => {
    const [x, y] = centerOfPiece(stage, other).map((place, axis) => own[axis] + slide[axis] - place);
    const side = /** @type {Point} */ ([x, y].map((part) => Math.round((1.3 * part) / Math.hypot(x, y))));
    return { type: "beside", landmark: [other], side, gap: 0 };
  });
  return motions.find((motion) => {
    const [best = []] = outcomes(stage, [id], motion);
    return progress(withOutlines(stage, best)).placed.includes(id);
  });
}

/**
 * The step as an instruction. The piece goes unnamed if it is the topic already.
 * @param {Step} step
 * @param {Stage} stage
 * @param {Language} language
 * @param {boolean} isTopic
 */
export function instructionFor({ id, motion }, { objects }, language, isTopic) {
  /** @param {string[]} ids */
  function name(ids) {
    const plain = describe(ids, { objects: withoutColors(objects) }, { language });
    return (plain.probability >= SURE ? plain : describe(ids, { objects }, { language })).text;
  }
  return playTexts[language].request(motion, termsOf(motion, isTopic ? "" : name([id]), name));
}
