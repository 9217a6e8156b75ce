// What the participants' screens are given.

/** @import { Language } from "../shared/language.js" */
/** @import { Act, Entry, Message, View } from "../shared/server.js" */
/** @import { Sound } from "./voice/sound.js" */

/** @typedef {Message | ({ type: "sound" } & Sound)} Received Anything that the server sends. */

/**
 * What a spoken study's screens are given besides.
 * @typedef {object} Voice
 * @property {import("./voice/microphone.js").Microphone} microphone
 * @property {(sounds: Sound[]) => void} send
 * @property {() => Promise<void>} stored Resolves when the server has stored all sound that was sent.
 */

/** @typedef {{ [Stage in View["stage"]]: Omit<Extract<View, { stage: Stage }>, "stage"> }} Views Each stage's view. */

/**
 * What a screen is given. A screen is a function of its view and this, and returns its element.
 * @typedef {object} Context
 * @property {Language} language
 * @property {import("./texts.js").Texts} texts
 * @property {(act: Act, dialogue?: number) => number} act Returns the act's number.
 * @property {Entry[]} unseen This participant's acts that the view does not reflect yet.
 * @property {(listener: (message: Received, unseen: Entry[]) => void) => void} listen
 * @property {(listener: (entries: Entry[]) => void) => void} onStranded Gets the messages that a replaced tab could
 *   not send.
 * @property {import("./draft.js").Draft} draft
 * @property {AbortSignal} signal Aborts when the screen goes.
 * @property {number} [samplesPerSecond]
 * @property {number} longestText
 * @property {Voice} [voice] In a spoken study.
 */

export {};
