// What the resolver's own lexicon makes of a stretch of text, so that its words need no second list.

import { resolve } from "../../../../js/index.js";

/** Which words are known does not depend on the scene. @type {import("../../../../pkg/scene.js").Scene} */
const ANY_SCENE = { objects: [{ id: "any", center: [0, 0] }] };

/** @param {string} text */
function wordsOf(text) {
  const { unknownWords, explanation } = resolve(text, ANY_SCENE, { explain: true });
  const known = explanation?.words.filter((word) => word.text && !word.concepts.includes("UNKNOWN")) ?? [];
  return { known, unknownWords };
}

/** A name for pieces, or words that nobody knows, or only fillers. @param {string} text */
export function kindOfText(text) {
  const { known, unknownWords } = wordsOf(text);
  return known.length > 0 ? "NAME" : unknownWords.length > 0 ? "UNKNOWN" : "IGNORE";
}

/** @param {string} text */
export const isOneWord = (text) => wordsOf(text).known[0]?.text === text;
