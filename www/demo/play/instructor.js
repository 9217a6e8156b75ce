// The computer as the one who sees the goal. It instructs in the reverse game, and gives the hints in the other.

import { describe } from "../../../js/index.js";
import { sentenceOf } from "../../../js/tangram.js";
import { withoutColors } from "../pieces.js";

/** @import { Step } from "../../../pkg/board.js" */
/** @import { SceneObject } from "../../../pkg/scene.js" */
/** @import { Language } from "../../shared/language.js" */

/** Colours alone would make a dull description, so they are used only if nothing else is this sure. */
const SURE = 0.9;

/**
 * The step as an instruction. The piece goes unnamed if it is the topic already.
 * @param {Step} step
 * @param {SceneObject[]} objects
 * @param {Language} language
 * @param {boolean} isTopic
 */
export function instructionFor({ id, motion }, objects, language, isTopic) {
  /** @param {string[]} ids */
  function name(ids) {
    const plain = describe(ids, { objects: withoutColors(objects) }, { language });
    return (plain.probability >= SURE ? plain : describe(ids, { objects }, { language })).text;
  }
  const landmark = "landmark" in motion ? name(motion.landmark) : "";
  return sentenceOf(motion, { language, object: isTopic ? "" : name([id]), landmark });
}
