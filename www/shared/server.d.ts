// biome-ignore-all format: generated
// Generated from the Rust in study/src. Do not edit it, but run:
// UPDATE_PAGE_TYPES=1 cargo test -p kosoado-study --lib page_types

import type { Action, SceneEvent, SceneObject } from "../../pkg/scene.js";

/**
 * Something that a participant does.
 */
export type Act = { "type": "consent", given: boolean, } | { "type": "device", width: number, height: number, capable: boolean,
/**
 * Whether the checks of the microphone, the sound and the echo passed. A spoken study needs that.
 */
voice?: boolean, } | { "type": "microphone", state: Microphone, } | { "type": "quiz", answers: Array<number>, } | { "type": "practice", objects: SceneObject[], } | { "type": "ready" } | { "type": "leave" } | { "type": "pointer", x: number, y: number, } | { "type": "hover", ids: Array<string>, } | { "type": "operation", ids: Array<string>, action: Action, } | { "type": "position", id: string, outline: Array<[number, number]>, } | { "type": "typing" } | { "type": "say" } & Words | { "type": "describe", round: number, words: Words, } | { "type": "spoken", round: number, } | { "type": "pick", round: number, ids: Array<string>, } | { "type": "survey", answers: { [key in string]: string }, };

/**
 * The dialogues that there is work on, and the annotators' agreement over all of them.
 */
export type Catalogue = { dialogues: Array<CatalogueEntry>, scores: Array<PairScore>, };

export type CatalogueEntry = { key: string, name: string, group: string, goal: string | null,
/**
 * None while it is being played.
 */
outcome: Ending | null, synthetic: boolean,
/**
 * It has sound.
 */
spoken: boolean,
/**
 * Each annotator, with the number of labels that they have confirmed.
 */
labels: Array<[string, number]>, };

export type Channel = "chat" | "voice";

/**
 * How the annotators of one dialogue agree, and where they do not.
 */
export type Comparison = { scores: Array<PairScore>, disagreements: Array<Disagreement>,
/**
 * The revision of the transcript whose lines the labels count.
 */
transcript: number, };

/**
 * An error with a code, and the body of a reply with the status 400.
 */
export type CorpusRefusal = { code: CorpusRefusalCode, message: string, };

/**
 * A cause that the page words in the annotator's language.
 */
export type CorpusRefusalCode = "bad_name" | "not_yours" | "no_dialogue" | "chat_changed" | "labels_changed" | "labels_lost" | "others_labels" | "lines_overlap" | "refused";

/**
 * The reply to a correction of a transcript.
 */
export type Corrected = {
/**
 * Its new revision.
 */
transcript: number, };

/**
 * A place where the dialogue's annotators differ.
 */
export type Disagreement = {
/**
 * The confirmed labels there.
 */
votes: Array<Vote>,
/**
 * The spans there that were turned down by those who confirmed none.
 */
declined: Array<Vote>,
/**
 * Those who did neither.
 */
silent: Array<string>, };

/**
 * How a dialogue ended.
 */
export type Ending = "solved" | "timed_out" | "abandoned" | "stopped" | "described";

/**
 * An act, with what is needed to store it once and in its place.
 */
export type Entry = {
/**
 * Rises with each act of this participant.
 */
seq: number,
/**
 * The client's clock when it happened.
 */
t: number,
/**
 * The puzzle that was on screen.
 */
dialogue?: number,
/**
 * An [`Act`]. It is read separately, so that a bad one does not take its neighbours with it.
 */
act: Act, };

/**
 * Every later message.
 */
export type Frame = {
/**
 * The client's clock as it sends this.
 */
now: number, entries: Array<Entry>, };

/**
 * The first message: who this is.
 */
export type Hello = {
/**
 * `PROLIFIC_PID`, or the link's `id`.
 */
worker: string,
/**
 * Prolific's `SESSION_ID`.
 */
session: string,
/**
 * Prolific's `STUDY_ID`.
 */
study: string,
/**
 * Differs with each load of the page, which tells a second tab from a reconnection.
 */
page: string,
/**
 * The client's clock, in milliseconds.
 */
now: number,
/**
 * A rehearsal's bots give the researcher's secret, and what they do is marked as synthetic.
 */
secret?: string, };

/**
 * A span of a message and the pieces that it refers to.
 */
export type Label = {
/**
 * The message's place in the dialogue, from 0.
 */
utterance: number,
/**
 * In UTF-16 units.
 */
start: number,
/**
 * In UTF-16 units, exclusive.
 */
end: number,
/**
 * One piece or a set.
 */
ids: Array<string>,
/**
 * Any one of `ids` is right.
 */
either: boolean,
/**
 * Such as `dpr` or `siz`.
 */
tags: Array<string>,
/**
 * The model proposed this span with this referent.
 */
proposed: boolean,
/**
 * The annotator confirmed it. A stored label without this is a span that they turned down.
 */
confirmed: boolean, };

export type Language = "ja" | "en";

/**
 * Something that one speaker said. Times are milliseconds after the dialogue started.
 */
export type Line = {
/**
 * Who said it.
 */
speaker: Role,
/**
 * When it began.
 */
start: number,
/**
 * When it ended.
 */
end: number,
/**
 * The words.
 */
text: string, };

export type LiveBoard = { dialogue: number, pair: number | null, round: number, goal: string | null, playedMs: number, messages: number, lastWords: Extract<Recorded, { type: 'utterance' }>[], stall: Stall | null,
/**
 * The solver's and the operator's, in a spoken study.
 */
microphones: [Microphone, Microphone] | null, ending: Ending | null, objects: SceneObject[], cursor: [number, number] | null, };

/**
 * An expression at the start of a bot's message.
 */
export type Meant = { text: string, ids: Array<string>, };

/**
 * What the server sends.
 */
export type Message = { "type": "welcome", seen: number, seenSound: number, language: Language, channel: Channel, title: string, samplesPerSecond: number, longestText: number, } | { "type": "view", seen: number, view: View, } | { "type": "status", status: Status, } | { "type": "relay", from: number, through: number, events: Array<Recorded>, } | { "type": "ack", seq: number, sound: number, } | { "type": "rejected", seq: number, reason: string, } | { "type": "sound_rejected", seq: number, reason: string, } | { "type": "beat" } | { "type": "refused", reason: Refusal, language: Language, };

/**
 * The state of a participant's microphone.
 */
export type Microphone = "live" | "muted" | "dead";

/**
 * How a participant left. Each way has its own code and pay.
 */
export type Outcome = "finished" | "no_partner" | "partner_left" | "stopped" | "no_consent" | "failed_quiz" | "wrong_device" | "left";

/**
 * The study at one moment.
 */
export type Overview = { title: string, intakeOpen: boolean,
/**
 * How many people are connected at each stage.
 */
stages: { [key in string]: number }, outcomes: { [key in Outcome]?: number },
/**
 * Longest wait first.
 */
queue: Array<Queued>, pairs: number, stalled: number, pages: number,
/**
 * One page of the pairs, stalled ones first.
 */
boards: Array<LiveBoard>, };

/**
 * How well two annotators agree on the dialogues that both have worked on.
 */
export type PairScore = { annotators: [string, string],
/**
 * The spans that both marked.
 */
shared: number,
/**
 * F1 of one's exact spans against the other's.
 */
spanF1: number,
/**
 * The share of the shared spans that have the same referent.
 */
sameReferent: number | null,
/**
 * Cohen's κ of that. Undefined if chance alone would agree every time.
 */
kappa: number | null, };

/**
 * A puzzle as one of the two sees it.
 */
export type PuzzleView = { dialogue: number, round: number, rounds: number, role: Role, objects: SceneObject[], cursor: [number, number] | null,
/**
 * In order of arrival.
 */
chat: Extract<Recorded, { type: 'utterance' }>[],
/**
 * The goal's outline. For the solver only.
 */
goal: Array<Array<[number, number]>> | null, status: Status, };

export type Queued = { participant: string, waitedMs: number, asked: boolean, };

export type QuizQuestion = { question: string, choices: Array<string>, };

/**
 * One stored event: a scene event, or something that the scene format has no place for.
 * Every time is in whole milliseconds after the dialogue started.
 */
export type Recorded = { "type": "utterance", t: number, speaker: Role, text: string, typed: Array<number>, } | { "type": "typing", t: number, by: Role, } | { "type": "hint", t: number, id: string, outline: Array<[number, number]>, } | { "type": "connection", t: number, by: Role, connected: boolean, } | { "type": "microphone", t: number, by: Role, state: Microphone, } | { "type": "pick", t: number, by: string, ids: Array<string>, ms: number, } | Exclude<SceneEvent, { type: 'utterance' }>;

/**
 * Why a connection ends.
 */
export type Refusal = "bad_link" | "closed" | "replaced" | "withdrawn" | "repeated" | "halted";

/**
 * A part in a puzzle. Its name is the `speaker` or `by` of the events.
 */
export type Role = "solver" | "operator";

/**
 * What the annotation page sends.
 */
export type Save = {
/**
 * The revision that it read.
 */
revision: number,
/**
 * How many messages it saw.
 */
utterances: number,
/**
 * The revision of the transcript that it saw. The labels are moved from there to the latest.
 */
transcript?: number,
/**
 * All of the annotator's labels on the dialogue.
 */
labels: Array<Label>, };

/**
 * The reply to a save.
 */
export type Saved = { revision: number,
/**
 * The transcript's latest revision.
 */
transcript: number, };

/**
 * One annotator's labels on one dialogue.
 */
export type Sheet = {
/**
 * The annotator's name.
 */
annotator: string,
/**
 * How many times it has changed.
 */
revision: number,
/**
 * The revision of the transcript whose lines the labels count. It is 0 in a typed dialogue.
 */
transcript: number,
/**
 * In order of their spans.
 */
labels: Array<Label>, };

export type Stall = "disconnected" | "microphone" | "quiet";

/**
 * The clocks of a puzzle, in milliseconds.
 */
export type Status = { remainingMs: number,
/**
 * While the partner is disconnected, how much longer they have. The puzzle's clock stands still.
 */
partnerAwayMs: number | null,
/**
 * After a long time without an act, how much longer this participant has to make one.
 */
idleMs: number | null,
/**
 * Pieces in their place in the goal. For the solver only.
 */
hints: Array<Array<[number, number]>>,
/**
 * The board is nearly the goal, and a gap or a slip keeps it from counting. For the solver only.
 */
isClose: boolean, ending: Ending | null,
/**
 * In a spoken study only.
 */
voice: VoiceStatus | null, };

export type SurveyQuestion = { id: string, question: string, choices: Array<string>, };

/**
 * What the annotation page sends. To correct, split or join lines is to remove them and add their new forms.
 */
export type TranscriptEdit = {
/**
 * Exactly as the scene has them.
 */
remove: Array<Line>,
/**
 * The new lines.
 */
add: Array<Line>,
/**
 * Labels whose words are gone may be dropped.
 */
dropLabels?: boolean, };

/**
 * One participant's screen.
 */
export type View = { "stage": "consent", text: string, } | { "stage": "device", minWidth: number, minHeight: number, } | { "stage": "quiz", instructions: string, questions: Array<QuizQuestion>, failures: number, attempts: number, } | { "stage": "practice", objects: SceneObject[], goal: Array<Array<[number, number]>>, } | { "stage": "waiting", remainingMs: number, away: boolean, } | { "stage": "ready", remainingMs: number, accepted: boolean, } | { "stage": "puzzle" } & PuzzleView | { "stage": "describe", round: number, rounds: number, objects: SceneObject[], ids: Array<string>, } | { "stage": "pick", round: number, rounds: number, objects: SceneObject[], text: string, } | { "stage": "speak", round: number, rounds: number, objects: SceneObject[], ids: Array<string>, dialogue: number, longestMs: number, } | { "stage": "listen", round: number, rounds: number, objects: SceneObject[], dialogue: number, } | { "stage": "survey", questions: Array<SurveyQuestion>, } | { "stage": "done", outcome: Outcome, code: string, url: string | null, reward: number, bonus: number, currency: string,
/**
 * Prolific would pay the study's whole reward for this submission, unless the worker returns it.
 */
mustReturn: boolean, };

/**
 * The two microphones of a puzzle.
 */
export type VoiceStatus = { own: Microphone, partner: Microphone,
/**
 * While either is dead, how much longer the pair may wait for it. The puzzle's clock stands still.
 */
repairMs: number | null, };

/**
 * One annotator's label.
 */
export type Vote = { annotator: string, label: Label, };

/**
 * Something typed.
 */
export type Words = { text: string,
/**
 * For each UTF-16 unit, how many milliseconds before the act it was typed.
 */
ago: Array<number>,
/**
 * The pieces that a bot meant. People cannot claim any.
 */
meant?: Meant, };
