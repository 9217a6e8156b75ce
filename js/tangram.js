// `kosoado/tangram`: the seven pieces and the rules of their board. Call the package's `init()` first.
import * as board from "../pkg/board.js";
import { entryModules, notInitialized } from "./modules.js";
import { WasmModule } from "./wasm-module.js";

/** @typedef {import("../pkg/board.js").Adjustment} Adjustment */
/** @typedef {import("../pkg/board.js").Area} Area */
/** @typedef {import("../pkg/board.js").Motion} Motion */
/** @typedef {import("../pkg/board.js").Puzzle} Puzzle */
/** @import { Point, SceneObject } from "../pkg/scene.js" */

const boardModule = new WasmModule(board.default, new URL("../pkg/board_bg.wasm", import.meta.url), notInitialized);
entryModules.push(boardModule);

/**
 * Starts this entry's wasm alone. The package's `init()` does it too, from the packaged file.
 * @param {import("./source.js").Source} [source] Instead of the packaged board_bg.wasm.
 */
export default function init(source) {
  return boardModule.start(source);
}

/**
 * The seven pieces, turned at random and apart from each other.
 * @param {number} [seed] A whole number under 2³², which always gives the same layout. The default is a fresh one.
 * @param {Area} [area]
 * @returns {SceneObject[]}
 */
export const scatter = (seed, area) => boardModule.guard(board.scatter)(seed, area);

/**
 * The outline of piece `id` after the change. It stays on the board.
 * @param {SceneObject[]} objects
 * @param {string} id
 * @param {Adjustment} change
 * @param {Area} [area]
 * @returns {Point[]}
 */
export const adjust = (objects, id, change, area) => boardModule.guard(board.adjust)(objects, id, change, area);

/**
 * The id of the last object under `point`, or else of the nearest within `reach`.
 * @param {SceneObject[]} objects
 * @param {Point} point
 * @returns {string | null}
 */
export const pieceAt = (objects, point, reach = 0) => boardModule.guard(board.pieceAt)(objects, point, reach) ?? null;

export const centerOf = boardModule.guard(board.centerOf);
export const defaultArea = boardModule.guard(board.defaultArea);
export const overlap = boardModule.guard(board.overlap);
export const newPuzzle = boardModule.guard(board.newPuzzle);
export const outcomes = boardModule.guard(board.outcomes);
export const progress = boardModule.guard(board.progress);
export const attempt = boardModule.guard(board.attempt);
export const nextStep = boardModule.guard(board.nextStep);
export const sentenceOf = boardModule.guard(board.sentenceOf);

// The rules of a study, for its pages.
export const goalFlaw = boardModule.guard(board.goalFlaw);
export const soloItem = boardModule.guard(board.soloItem);
export const descriptionEvents = boardModule.guard(board.descriptionEvents);
export const mask = boardModule.guard(board.mask);
export const mentionTime = boardModule.guard(board.mentionTime);
export const spansOverlap = boardModule.guard(board.spansOverlap);
export const displacedSpans = boardModule.guard(board.displacedSpans);
