// The game of this tab, kept across a reload and a visit to another page.

import { keep, recall } from "../../shared/storage.js";

/** @import { Past } from "./instructing.js" */

/**
 * @typedef {object} KeptGame
 * @property {object} scene As in a saved file.
 * @property {Past} [past] Of the game in which the visitor instructs.
 * @property {string} draft What is in the box.
 */

const KEY = "game";
/** Of `past`, which includes a `Conversation`'s state. The scene has a version of its own. */
const VERSION = 1;

/** @param {KeptGame} game */
export function keepGame(game) {
  // A very long game may not fit, and its board matters most.
  for (const past of [game.past, undefined]) {
    if (keep(KEY, { ...game, past, version: VERSION }, "sessionStorage")) return;
  }
}

/** @returns {KeptGame | null} */
export function recallGame() {
  /** @type {(KeptGame & { version: number }) | null} */
  const game = recall(KEY, "sessionStorage");
  return game && { ...game, past: game.version === VERSION ? game.past : undefined };
}
