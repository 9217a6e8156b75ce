// The puzzles of the demo: the study's goal figures, with coloured pieces around them.

import { newPuzzle } from "../../../js/tangram.js";
import { fetchText } from "../../shared/files.js";
import { withColors } from "../pieces.js";
import { playTexts } from "./texts.js";

const NAMES = Object.keys(playTexts.en.goals);
/** On these seeds the examples have clear answers. */
const OPENINGS = {
  wide: { area: { width: 900, height: 540 }, seed: 32 },
  narrow: { area: { width: 640, height: 600 }, seed: 28 },
};

/**
 * The puzzle that follows the one with this goal, or without a name the first.
 * @param {string} [previous]
 * @returns {Promise<import("./scene-file.js").NamedPuzzle>}
 */
export async function puzzleAfter(previous) {
  const { area, seed } = matchMedia("(max-width: 640px)").matches ? OPENINGS.narrow : OPENINGS.wide;
  const name = NAMES[(NAMES.indexOf(previous ?? "") + 1) % NAMES.length];
  const { objects } = JSON.parse(await fetchText(new URL(`../../../study/goals/${name}.goal.json`, import.meta.url)));
  const puzzle = newPuzzle(objects, previous ? undefined : seed, area);
  return { ...puzzle, objects: withColors(puzzle.objects), name };
}
