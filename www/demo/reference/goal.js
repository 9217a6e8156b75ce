// Saving the board as a goal for a study, which takes one connected figure without overlaps.

import { saveFile } from "../../shared/files.js";
import { flawOf } from "../figure.js";
import { withoutColors } from "../pieces.js";
import { words } from "../texts.js";

/** @import { SceneObject } from "../../../pkg/scene.js" */

/**
 * Saves the file, or says which pieces are in the way.
 * @param {SceneObject[]} objects
 * @returns {{ message: string, misplaced: string[] }}
 */
export function saveGoal(objects) {
  const flaw = flawOf(objects);
  if (flaw) return { message: words()[flaw.kind], misplaced: flaw.ids };

  // A study tells its goals apart by name.
  const id = `figure-${Date.now().toString(36)}`;
  const name = `${id}.goal.json`;
  saveFile(name, `${JSON.stringify({ version: 1, id, objects: withoutColors(objects) })}\n`);
  return { message: words().goalSaved(name), misplaced: [] };
}
