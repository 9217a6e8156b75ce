import * as board from "../pkg/board.js";
export type Adjustment = import("../pkg/board.js").Adjustment;
export type Area = import("../pkg/board.js").Area;
export type Motion = import("../pkg/board.js").Motion;
export type Puzzle = import("../pkg/board.js").Puzzle;
import type { Point, SceneObject } from "../pkg/scene.js";
/**
 * Starts this entry's wasm alone. The package's `init()` does it too, from the packaged file.
 * @param {import("./source.js").Source} [source] Instead of the packaged board_bg.wasm.
 */
export default function init(source?: import("./source.js").Source): Promise<void>;
/**
 * The seven pieces, turned at random and apart from each other.
 * @param {number} [seed] A whole number under 2³², which always gives the same layout. The default is a fresh one.
 * @param {Area} [area]
 * @returns {SceneObject[]}
 */
export declare const scatter: (seed?: number, area?: Area) => SceneObject[];
/**
 * The outline of piece `id` after the change. It stays on the board.
 * @param {SceneObject[]} objects
 * @param {string} id
 * @param {Adjustment} change
 * @param {Area} [area]
 * @returns {Point[]}
 */
export declare const adjust: (objects: SceneObject[], id: string, change: Adjustment, area?: Area) => Point[];
/**
 * The id of the last object under `point`, or else of the nearest within `reach`.
 * @param {SceneObject[]} objects
 * @param {Point} point
 * @returns {string | null}
 */
export declare const pieceAt: (objects: SceneObject[], point: Point, reach?: number) => string | null;
export declare const centerOf: typeof board.centerOf;
export declare const defaultArea: typeof board.defaultArea;
export declare const overlap: typeof board.overlap;
export declare const newPuzzle: typeof board.newPuzzle;
export declare const outcomes: typeof board.outcomes;
export declare const progress: typeof board.progress;
export declare const attempt: typeof board.attempt;
export declare const nextStep: typeof board.nextStep;
export declare const sentenceOf: typeof board.sentenceOf;
export declare const goalFlaw: typeof board.goalFlaw;
export declare const soloItem: typeof board.soloItem;
export declare const descriptionEvents: typeof board.descriptionEvents;
export declare const mask: typeof board.mask;
export declare const mentionTime: typeof board.mentionTime;
export declare const spansOverlap: typeof board.spansOverlap;
export declare const displacedSpans: typeof board.displacedSpans;
