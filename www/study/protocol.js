// The messages on a participant's socket. study/src/protocol.rs documents them.

/** @import { Point, SceneEvent, SceneObject } from "../../pkg/scene.js" */
/** @import { Language } from "../shared/language.js" */

/**
 * @typedef {"solver" | "operator"} Role
 * @typedef {"finished" | "no_partner" | "partner_left" | "stopped" | "no_consent" | "failed_quiz" | "wrong_device"
 *   | "left"} Outcome
 * @typedef {"bad_link" | "closed" | "replaced" | "withdrawn" | "repeated" | "halted"} Refusal
 * @typedef {{ text: string, ago: number[] }} Words
 * @typedef {{ question: string, choices: string[] }} Question
 * @typedef {{ speaker: Role, text: string }} Said
 */

/**
 * @typedef {SceneEvent
 *   | { type: "consent", given: boolean }
 *   | { type: "device", width: number, height: number, capable: boolean }
 *   | { type: "quiz", answers: number[] }
 *   | { type: "practice", objects: SceneObject[] }
 *   | { type: "ready" | "leave" | "typing" }
 *   | { type: "say" } & Words
 *   | { type: "describe", round: number, words: Words }
 *   | { type: "pick", round: number, ids: string[] }
 *   | { type: "survey", answers: Record<string, string> }} Act
 * @typedef {{ seq: number, t: number, dialogue?: number, act: Act }} Entry
 */

/**
 * @typedef {object} Status
 * @property {number} remainingMs
 * @property {number | null} partnerAwayMs
 * @property {number | null} idleMs
 * @property {Point[][]} hints
 * @property {boolean} isClose
 * @property {"solved" | "timed_out" | "abandoned" | "stopped" | null} ending
 */

/**
 * @typedef {object} Views
 * @property {{ text: string }} consent
 * @property {{ minWidth: number, minHeight: number }} device
 * @property {{ instructions: string, questions: Question[], failures: number, attempts: number }} quiz
 * @property {{ objects: SceneObject[], goal: Point[][] }} practice
 * @property {{ remainingMs: number, away: boolean }} waiting
 * @property {{ remainingMs: number, accepted: boolean }} ready
 * @property {{ dialogue: number, round: number, rounds: number, role: Role, objects: SceneObject[],
 *   cursor: Point | null, chat: Said[], goal: Point[][] | null, status: Status }} puzzle
 * @property {{ round: number, rounds: number, objects: SceneObject[], ids: string[] }} describe
 * @property {{ round: number, rounds: number, objects: SceneObject[], text: string }} pick
 * @property {{ questions: (Question & { id: string })[] }} survey
 * @property {{ outcome: Outcome, code: string, url: string | null, reward?: number, bonus?: number,
 *   currency?: string, mustReturn?: boolean }} done
 */

/**
 * @typedef {{ [Stage in keyof Views]: { stage: Stage } & Views[Stage] }[keyof Views]} View
 * @typedef {{ type: "welcome", seen: number, language: Language, title: string, samplesPerSecond: number,
 *     longestText: number }
 *   | { type: "view", seen: number, view: View }
 *   | { type: "status", status: Status }
 *   | { type: "relay", events: (SceneEvent | { type: "typing" })[] }
 *   | { type: "ack", seq: number }
 *   | { type: "rejected", seq: number, reason: string }
 *   | { type: "beat" }
 *   | { type: "refused", reason: Refusal, language: Language }} Message
 */

/**
 * What a screen is given. A screen is a function of its view and this, and returns its element.
 * @typedef {object} Context
 * @property {Language} language
 * @property {import("./texts.js").Texts} texts
 * @property {(act: Act, dialogue?: number) => number} act Returns the act's number.
 * @property {Entry[]} unseen This participant's acts that the view does not reflect yet.
 * @property {(listener: (message: Message, unseen: Entry[]) => void) => void} listen
 * @property {(listener: (entries: Entry[]) => void) => void} onStranded Gets the messages that a replaced tab could
 *   not send.
 * @property {import("./draft.js").Draft} draft
 * @property {AbortSignal} signal Aborts when the screen goes.
 * @property {number} [samplesPerSecond]
 * @property {number} longestText
 */

export {};
