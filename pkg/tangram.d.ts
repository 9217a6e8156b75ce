import * as scene from "../pkg/scene.js";
import type { Adjustment, Area, Point, SceneObject } from "../pkg/scene.js";
/** @import { Adjustment, Area, Point, SceneObject } from "../pkg/scene.js" */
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
export declare const centerOf: typeof scene.centerOf;
export declare const defaultArea: typeof scene.defaultArea;
export declare const overlap: typeof scene.overlap;
