import { Dialogue } from "../index.js";
import type { SceneEvent, SceneObject } from "../../pkg/scene.js";
import type { CallOptions } from "./page.js";
export type Reference = SceneEvent & {
    ids: string[];
};
export declare class LiveScene {
    #private;
    /** @param {CallOptions} options */
    constructor(options: CallOptions);
    /** It exists from the first `update` on. */
    get dialogue(): Dialogue;
    /** @param {string} id */
    has(id: string): boolean;
    /**
     * Passes an event on, without the ids that are not in this scene.
     * @param {SceneEvent} event
     */
    push(event: SceneEvent): void;
    /**
     * @param {string} expr
     * @param {CallOptions} options
     */
    resolve(expr: string, options: CallOptions): import("../../pkg/scene.js").Resolution;
    /**
     * Makes these the objects.
     * @param {SceneObject[]} objects
     * @param {Reference[]} references The latest ones, in order.
     * @returns {boolean} Whether any object came, went or moved.
     */
    update(objects: SceneObject[], references: Reference[]): boolean;
    /**
     * What the expression means among some of the objects, by their attributes alone.
     * @param {string} expr
     * @param {string[]} ids
     * @param {CallOptions} options
     */
    resolveWithoutPlaces(expr: string, ids: string[], options: CallOptions): import("../../pkg/scene.js").Resolution;
    free(): void;
}
