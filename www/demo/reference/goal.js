// Saving the board as a goal for a study, which takes one connected figure without overlaps.

import { goalFlaw } from "../../../js/tangram.js";
import { saveFile } from "../../shared/files.js";
import { withoutColors } from "../pieces.js";
import { words } from "../texts.js";

/** @import { SceneObject } from "../../../pkg/scene.js" */

/**
 * Saves the file, or says which pieces are in the way.
 * @param {SceneObject[]} objects
 * @returns {{ message: string, misplaced: string[] }}
 */
export function saveGoal(objects) {
  const flaw = goalFlaw(objects);
  if (flaw?.kind === "overlapping")
    return { message: words().goalOverlaps, misplaced: [...new Set(flaw.pairs.flat())] };
  if (flaw) return { message: words().goalApart, misplaced: flaw.ids };

  // A study tells its goals apart by name.
  const id = `figure-${Date.now().toString(36)}`;
  const name = `${id}.goal.json`;
  saveFile(name, `${JSON.stringify({ version: 1, id, objects: withoutColors(objects) })}\n`);
  return { message: words().goalSaved(name), misplaced: [] };
}
