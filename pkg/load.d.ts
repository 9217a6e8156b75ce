import type { ModelName } from "./models.js";
import type { Source } from "./source.js";
export type ProgressListener = (progress: import("./download.js").Progress) => void;
export type Loading = {
    name: string;
    address?: string;
    listeners: Set<ProgressListener>;
    done: Promise<void>;
};
/** @type {Set<string>} */
export declare const loaded: Set<string>;
/** Unasked, so its failure is left for a later `load` of that name to report. */
export declare const bring: (/** @type {ModelName} */ name: ModelName) => Promise<void>;
/**
 * Loads a model. Calls for the same file share one download; after a failure, the next call tries again.
 * @param {ModelName} name
 * @param {Source} [source] Instead of the packaged file. It replaces a model of that name that is already loaded.
 * @param {{ onProgress?: ProgressListener }} [options]
 * @returns {Promise<void>}
 */
export declare function load(name: ModelName, source?: Source, options?: {
    onProgress?: ProgressListener;
}): Promise<void>;
