// What the page needs from a source of dialogues, be it a study's server or a scene file.

/** @import { Comparison } from "../shared/server.js" */
/** @import { Store } from "./autosave.js" */
/** @import { Label } from "./labels.js" */
/** @import { Recording } from "./recording.js" */

/**
 * @typedef {object} Opened
 * @property {string} name
 * @property {(string | number)[]} identity Tells these labels from those of another dialogue or annotator.
 * @property {Recording} recording
 * @property {Label[]} labels
 * @property {Store} [store] Missing if the dialogue can only be watched.
 * @property {(take: (labels: Label[]) => void, signal: AbortSignal) => void} [follow] Reports what other tabs store.
 * @property {string} [annotator]
 * @property {() => Promise<Comparison>} [compare]
 * @property {import("./speech/speech.js").SoundSource} [sound]
 * @property {() => boolean} [isOutdated] Whether the server has told of a later transcript than the recording's.
 */

export {};
