// `kosoado/tangram`: the seven pieces and the rules of their board. Call the package's `init()` first.
import * as scene from "../pkg/scene.js";
import { sceneModule } from "./modules.js";

/** @import { Adjustment, Area, Point, SceneObject } from "../pkg/scene.js" */

/**
 * The seven pieces, turned at random and apart from each other.
 * @param {number} [seed] A whole number under 2³², which always gives the same layout. The default is a fresh one.
 * @param {Area} [area]
 * @returns {SceneObject[]}
 */
export const scatter = (seed, area) => sceneModule.guard(scene.scatter)(seed, area);

/**
 * The outline of piece `id` after the change. It stays on the board.
 * @param {SceneObject[]} objects
 * @param {string} id
 * @param {Adjustment} change
 * @param {Area} [area]
 * @returns {Point[]}
 */
export const adjust = (objects, id, change, area) => sceneModule.guard(scene.adjust)(objects, id, change, area);

/**
 * The id of the last object under `point`, or else of the nearest within `reach`.
 * @param {SceneObject[]} objects
 * @param {Point} point
 * @returns {string | null}
 */
export const pieceAt = (objects, point, reach = 0) => sceneModule.guard(scene.pieceAt)(objects, point, reach) ?? null;

export const centerOf = sceneModule.guard(scene.centerOf);
export const defaultArea = sceneModule.guard(scene.defaultArea);
export const overlap = sceneModule.guard(scene.overlap);
