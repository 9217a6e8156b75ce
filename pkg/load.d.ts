import { LARGE } from "./large-model.js";
import type { Source } from "./source.js";
export type Progress = {
    loaded: number;
    total: number | null;
};
/** @import { Source } from "./source.js" */
/** @typedef {{ loaded: number, total: number | null }} Progress Bytes. `total` is null if the server does not say. */
declare const PACKAGED_MODELS: {
    anaphora: URL;
    "anaphora-paper": URL;
    parser: URL;
};
export type ProgressListener = (progress: Progress) => void;
export type Loading = {
    address: string | undefined;
    listeners: Set<ProgressListener>;
    done: Promise<void>;
};
/**
 * Loads a model. Calls for the same file share one download; after a failure, the next call tries again.
 * @param {keyof typeof PACKAGED_MODELS | typeof LARGE} name
 * @param {Source} [source] Instead of the packaged file. It replaces a model of that name that is already loaded.
 * @param {{ onProgress?: ProgressListener }} [options]
 * @returns {Promise<void>}
 */
export declare function load(name: keyof typeof PACKAGED_MODELS | typeof LARGE, source?: Source, options?: {
    onProgress?: ProgressListener;
}): Promise<void>;
export {};
