/* tslint:disable */
/* eslint-disable */
/**
 * A base phrase: one content word with its prefixes, suffixes and particles.
 */
export interface BasePhrase {
    /**
     * How many of the bunsetsu's words it takes.
     */
    wordCount: number;
    /**
     * The index among the sentence's base phrases of the one that it depends on, or -1 for the root.
     */
    head: number;
    /**
     * The default is "D".
     */
    relation?: Relation;
}

/**
 * A board with a figure to build.
 */
export interface Puzzle {
    /**
     * The pieces as they lie.
     */
    objects: SceneObject[];
    /**
     * One solution, where it is to be built. Each of its pieces is a slot for any piece of that shape.
     */
    goal: SceneObject[];
    /**
     * The board.
     */
    area: Area;
}

/**
 * A change to one piece. Its parts apply in the order of the fields.
 */
export interface Adjustment {
    /**
     * Exchange left and right.
     */
    flip?: boolean;
    /**
     * Clockwise steps of 45 degrees.
     */
    turns?: number;
    /**
     * To the right.
     */
    dx?: number;
    /**
     * Downwards.
     */
    dy?: number;
    /**
     * Close a small gap to the other pieces, or a small overlap.
     */
    snap?: boolean;
}

/**
 * A content word or compound with the particles that follow it.
 */
export interface Bunsetsu {
    /**
     * The index in the sentence of the bunsetsu that it depends on, or -1 for the root.
     */
    head: number;
    /**
     * The default is "D".
     */
    relation?: Relation;
    /**
     * At least one.
     */
    words: Word[];
    /**
     * Its base phrases. The last follows the bunsetsu's `head` and `relation`, if those differ from its own.
     * Unless every bunsetsu of the sentence has them, they are derived from the words.
     */
    phrases?: BasePhrase[];
}

/**
 * A move in the terms that people use. A direction or side is a vector of any length, and y grows downwards.
 */
export type Motion = { type: "turn"; turns: number } | { type: "flip"; vertical: boolean } | { type: "face"; direction: Point } | { type: "lay"; direction: Point } | { type: "slide"; direction: Point; distance: number; exact: boolean } | { type: "push"; direction: Point } | { type: "to"; point: Point } | { type: "amid"; landmark: string[] } | { type: "approach"; landmark: string[]; distance: number } | { type: "beside"; landmark: string[]; gap: number; side?: Point; edge?: Edge } | { type: "align"; landmark: string[] } | { type: "swap"; landmark: string[] } | { type: "fit"; side?: Point } | { type: "fill"; landmark: string[]; side?: Point };

/**
 * A parsed document.
 */
export interface Tree {
    /**
     * What the offsets point into. The default is the words joined.
     */
    text?: string | undefined;
    /**
     * A parenthesis is a sentence of its own after its host.
     */
    sentences: Sentence[];
}

/**
 * A reference whose answer is known. In a corpus, each is an example.
 */
export interface Mention {
    /**
     * Milliseconds.
     */
    t: number;
    /**
     * The referent: one object, a set, or nothing.
     */
    ids: string[];
    /**
     * The expression.
     */
    text?: string;
    /**
     * Who said it.
     */
    speaker?: string;
    /**
     * Where it starts in the latest utterance, in UTF-16 units.
     */
    start?: number;
    /**
     * Any one of `ids` is right.
     */
    either?: boolean;
    /**
     * Labels for scoring. The resolver never reads them.
     */
    tags?: string[];
}

/**
 * A way to turn.
 */
export type Spin = "clockwise" | "anticlockwise";

/**
 * A word, with Juman's tags. A tag that does not apply is left out.
 */
export interface Word {
    /**
     * As it stands in the text, but without markup: 齧った for 齧《かじ》った.
     */
    text: string;
    /**
     * The dictionary form. The default is `text`.
     */
    lemma?: string;
    /**
     * Such as 名詞, 動詞 or 助詞.
     */
    pos: string;
    /**
     * Such as 格助詞 or サ変名詞.
     */
    subpos?: string;
    /**
     * The conjugation type, such as 母音動詞.
     */
    conjugation?: string;
    /**
     * The conjugated form, such as タ系連用テ形.
     */
    form?: string;
    /**
     * Where it begins in the tree's text, in UTF-16 units. The default is its first occurrence after the word before.
     */
    start?: number;
    /**
     * Where it ends, if it has markup inside it. The default is `start` plus the length of `text`.
     */
    end?: number;
}

/**
 * An amount without a number.
 */
export type AmountSize = "tiny" | "little" | "lot";

/**
 * An object or a set, with a probability.
 */
export interface Candidate {
    /**
     * In the scene's order.
     */
    ids: string[];
    /**
     * Between 0 and 1.
     */
    probability: number;
}

/**
 * How a place relates to its landmark.
 */
export type PlaceRelation = "touching" | "near" | "toward" | "away" | "between" | "on" | "in" | "until";

/**
 * How far a puzzle has come.
 */
export interface Progress {
    /**
     * Whether the pieces make the figure, in any way and anywhere.
     */
    solved: boolean;
    /**
     * The pieces that lie in a slot.
     */
    placed: string[];
    /**
     * One for each of the others.
     */
    tasks: Task[];
}

/**
 * How much.
 */
export interface Amount {
    /**
     * For words such as "a bit".
     */
    size?: AmountSize;
    /**
     * It may be negative or a fraction.
     */
    number?: number;
    /**
     * Of the number, such as `degree`, `step` or `pixel`.
     */
    unit?: string;
}

/**
 * How to put a motion into words.
 */
export interface Wording {
    /**
     * The default is Japanese.
     */
    language?: "ja" | "en";
    /**
     * The default is a request.
     */
    mood?: "request" | "report";
    /**
     * The name of the pieces that move. Without one, they are "it", or left unsaid.
     */
    object?: string;
    /**
     * The name of the motion's landmark.
     */
    landmark?: string;
    /**
     * The board, whose middle has a name.
     */
    area?: Area;
}

/**
 * Objects, and what has happened to them.
 */
export interface Scene {
    /**
     * The version of the format.
     */
    version?: number;
    /**
     * In a corpus, the scene's name.
     */
    id?: string;
    /**
     * In a corpus, the pair or speaker. Training holds out whole groups.
     */
    group?: string;
    /**
     * The state before the first event.
     */
    objects: SceneObject[];
    /**
     * In order of time.
     */
    events?: SceneEvent[];
    /**
     * The present, in milliseconds. The default is the time of the last event.
     */
    now?: number;
}

/**
 * One sentence.
 */
export interface Sentence {
    /**
     * Its name in a file of trees: KNP's `S-ID` or CoNLL-U's `sent_id`.
     */
    id?: string;
    /**
     * Who said it, in a dialogue.
     */
    speaker?: string;
    /**
     * At least one.
     */
    bunsetsu: Bunsetsu[];
}

/**
 * One thing to ask for.
 */
export interface Step {
    /**
     * The piece.
     */
    id: string;
    /**
     * What to do with it.
     */
    motion: Motion;
}

/**
 * One thing to do, or not to do.
 */
export interface Clause {
    /**
     * The verb with its endings. It is empty if none was said, as in 「もう少し左」.
     */
    predicate: Span;
    /**
     * The action that is asked for, by its name in the lexicon. There is none if the verb is not declared, or the
     * clause is negated, is not plainly a request, or only names objects.
     */
    action: string | null;
    /**
     * The action that a negated clause asks not to do.
     */
    forbidden: string | null;
    /**
     * In the order of the action's roles. An optional role that was not said is left out.
     */
    arguments: ClauseArgument[];
    /**
     * Words that played no part. With any, the clause may mean something else.
     */
    unknownWords: string[];
}

/**
 * One way to carry out a motion.
 */
export interface Way {
    /**
     * The pieces that it moves, as they then lie.
     */
    moved: SceneObject[];
    /**
     * What is worth saying about it.
     */
    note: Note | null;
}

/**
 * Some words of a text. In a tree it has no trailing particles, so that its last character lies in its head.
 */
export interface Span {
    /**
     * The words from `start` to `end`, without any markup, line break or parenthesis among them.
     */
    text: string;
    /**
     * In UTF-16 units of the text.
     */
    start: number;
    /**
     * In UTF-16 units of the text; exclusive.
     */
    end: number;
}

/**
 * Some words of one utterance. Spans sort in the order of the dialogue.
 */
export interface UtteranceSpan {
    /**
     * The utterance's place in the dialogue, from 0.
     */
    utterance: number;
    /**
     * In UTF-16 units.
     */
    start: number;
    /**
     * In UTF-16 units, exclusive.
     */
    end: number;
}

/**
 * Something that happened.
 */
export type SceneEvent = { type: "pointer"; t: number; x: number; y: number; by?: string } | { type: "hover"; t: number; ids: string[]; by?: string } | { type: "operation"; t: number; ids: string[]; action: Action; by?: string } | { type: "position"; t: number; id: string; outline?: Point[]; center?: Point | [number, number, number] } | { type: "add"; t: number; object: SceneObject } | { type: "remove"; t: number; id: string } | { type: "attributes"; t: number; id: string; attributes: Record<string, string | number> } | { type: "utterance"; t: number; text: string; speaker?: string } | ({ type: "mention" } & Mention);

/**
 * Something that people can refer to. It has an `outline`, or a `center` and maybe a `size`.
 */
export interface SceneObject {
    /**
     * Unique in the scene, and otherwise without meaning.
     */
    id: string;
    /**
     * The vertices of a polygon.
     */
    outline?: Point[];
    /**
     * The middle of a box, or a point. Beside an outline, it gives only the depth.
     */
    center?: Point | [number, number, number];
    /**
     * The width and height of a box.
     */
    size?: Point;
    /**
     * Anything else that words can name. `shape`, `size` and `facing` override what the outline says.
     */
    attributes?: Record<string, string | number>;
}

/**
 * The cases that are resolved.
 */
export type Case = "ガ" | "ヲ" | "ニ" | "ガ２";

/**
 * The kind of a dependency, by KNP's letter.
 */
export type Relation = "D" | "P" | "A" | "I";

/**
 * The one who moves the pieces.
 */
export interface Follower {
    /**
     * Whether they can be told to put a piece into the goal.
     */
    seesGoal?: boolean;
    /**
     * The piece in hand, which is finished first.
     */
    id?: string | undefined;
    /**
     * Whether they have put it down where it was asked for, and missed.
     */
    hasTried?: boolean;
}

/**
 * The size of a board, whose top left corner is the origin. The default is 1000 by 700.
 */
export interface Area {
    width: number;
    height: number;
}

/**
 * What "here" and "again" refer to at one time.
 */
export interface Moment {
    /**
     * Where the pointer that was last active is.
     */
    pointer?: Point | undefined;
    /**
     * The last few utterances, the latest first.
     */
    utterances: string[];
}

/**
 * What a hand does. `release` ends any of the others.
 */
export type Action = "grab" | "move" | "rotate" | "flip" | "hold" | "release";

/**
 * What a participant is asked next.
 */
export type SoloItem = { kind: "describe"; objects: SceneObject[]; ids: string[] } | { kind: "pick"; description: number };

/**
 * What a player may not see at once.
 */
export type Note = "placed" | "misfit" | "unchanged" | "madeRoom";

/**
 * What comes of a clause.
 */
export type Attempt = { kind: "possible"; ids: string[]; motion: Motion; ways: Way[] } | { kind: "refused"; reason: Refusal };

/**
 * What fills one role of a clause.
 */
export interface ClauseArgument {
    /**
     * Its name in the lexicon.
     */
    role: string;
    /**
     * ヲ for an object, and ニ for a target, a place or a direction, in any language.
     */
    case: Case | null;
    /**
     * Whether the clause leaves it unsaid.
     */
    omitted: boolean;
    /**
     * The words for `ids`, or else for the place, direction, amount or value.
     */
    span: Span | null;
    /**
     * The objects of the scene. For a place, its landmark.
     */
    ids: string[];
    /**
     * How sure it is. In a clause with unknown words it is halved.
     */
    probability: number;
    /**
     * The likeliest objects, best first.
     */
    candidates: Candidate[];
    /**
     * Where an omitted object would stand in the text, in UTF-16 units.
     */
    gap?: number;
    /**
     * For the role `place`.
     */
    place?: Place;
    /**
     * For the roles `direction` and `rotation`.
     */
    direction?: Direction;
    /**
     * For the roles `amount` and `angle`.
     */
    amount?: Amount;
    /**
     * For a role of the lexicon's own.
     */
    value?: string;
}

/**
 * What keeps the pieces from being one connected figure without overlaps.
 */
export type GoalFlaw = { kind: "overlapping"; pairs: [string, string][] } | { kind: "apart"; ids: string[] };

/**
 * What would bring a piece into the open slot that is the least work.
 */
export interface Task {
    /**
     * The piece.
     */
    id: string;
    /**
     * Whether left and right must first be exchanged.
     */
    flip: boolean;
    /**
     * Then clockwise steps of 45 degrees, from -3 to 4.
     */
    turns: number;
    /**
     * Then the slide.
     */
    slide: Point;
    /**
     * The placed pieces that the slot touches.
     */
    neighbours: string[];
}

/**
 * Where something is to go.
 */
export interface Place {
    /**
     * To the landmark.
     */
    relation?: PlaceRelation;
    /**
     * The side of the landmark, of the named place, or else of the scene. Each number is -1, 0 or 1.
     */
    side?: Point;
    /**
     * `center`, `edge`, `here`, or a name from the lexicon.
     */
    name?: string;
    /**
     * For `here`, where the pointer was when it was said.
     */
    point?: Point;
}

/**
 * Which sides of a piece are to touch.
 */
export type Edge = "long" | "short";

/**
 * Which way to go or to turn.
 */
export interface Direction {
    /**
     * Each number is -1, 0 or 1, and y grows downwards.
     */
    vector?: Point;
    /**
     * In a `rotation`, right is clockwise.
     */
    spin?: Spin;
}

/**
 * Why a clause cannot be carried out.
 */
export type Refusal = "ability" | "angle" | "direction" | "spot" | "partner" | "region" | "room";

/**
 * `[x, y]`. y grows downwards.
 */
export type Point = [number, number];


/**
 * The outline of piece `id` after the change. It stays on the board.
 */
export function adjust(objects: SceneObject[], id: string, change: Adjustment, area: Area | undefined): Point[];

/**
 * What a clause of `understand` would do. `goal` is the name of a built-in goal, whose parts are then places.
 */
export function attempt(puzzle: Puzzle, clause: Clause, goal?: string): Attempt;

/**
 * The centroid of an outline.
 */
export function centerOf(outline: Point[]): Point;

/**
 * The size of the board when none is given.
 */
export function defaultArea(): Area;

/**
 * The utterance and the mention that a description of the pieces `ids` makes. It was `sent` that many milliseconds
 * after the item was shown, and `ago` says for each UTF-16 unit how long before that it was typed.
 */
export function descriptionEvents(text: string, ago: number[], sent: number, ids: string[]): SceneEvent[];

/**
 * The indices of the `spans` that give way to a new label on `span`, the nearest first.
 */
export function displacedSpans(spans: UtteranceSpan[], span: UtteranceSpan): number[];

/**
 * What keeps the seven pieces from being a goal, which is one connected figure without overlaps.
 */
export function goalFlaw(objects: SceneObject[]): GoalFlaw | null;

/**
 * The text with a `*` for each character of an e-mail address, a phone number or one of `workerIds`.
 */
export function mask(text: string, workerIds: string[]): string;

/**
 * The time of a mention whose first character was `typed` then: not before its `utterance`, nor after the `next`.
 */
export function mentionTime(typed: number | undefined, utterance: number, next?: number): number;

/**
 * The goal in the middle of the board, and the pieces scattered around it.
 */
export function newPuzzle(goal: SceneObject[], seed?: number, area?: Area): Puzzle;

/**
 * The next thing to ask of the one who moves the pieces, or null once the puzzle is solved.
 */
export function nextStep(puzzle: Puzzle, follower?: Follower): Step | null;

/**
 * The ways to carry out a motion on the pieces `ids`, best first, each as the pieces that it moves.
 */
export function outcomes(puzzle: Puzzle, ids: string[], motion: Motion): SceneObject[][];

/**
 * How deep two convex outlines lie in each other: zero when they touch, negative when they are apart.
 */
export function overlap(a: Point[], b: Point[]): number;

/**
 * The id of the last object under `point`, or else of the nearest within `reach`.
 */
export function pieceAt(objects: SceneObject[], point: Point, reach: number): string | undefined;

/**
 * Whether the puzzle is solved, which pieces are in place, and what the others need.
 */
export function progress(puzzle: Puzzle): Progress;

/**
 * The seven pieces, turned at random and apart from each other. A seed always gives the same layout.
 */
export function scatter(seed: number | undefined, area: Area | undefined): SceneObject[];

/**
 * A motion as a sentence.
 */
export function sentenceOf(motion: Motion, wording: Wording): string;

/**
 * The solo task's item for `round`, which counts from 1, when that many `descriptions` are on offer to pick from.
 */
export function soloItem(round: number, descriptions: number, seed?: number): SoloItem;

/**
 * For each of `spans`, whether it shares a character with any of `others`.
 */
export function spansOverlap(spans: UtteranceSpan[], others: UtteranceSpan[]): boolean[];

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly adjust: (a: any, b: any, c: any, d: any) => [number, number, number];
    readonly attempt: (a: any, b: any, c: any) => [number, number, number];
    readonly centerOf: (a: any) => [number, number, number];
    readonly defaultArea: () => [number, number, number];
    readonly descriptionEvents: (a: any, b: any, c: any, d: any) => [number, number, number];
    readonly displacedSpans: (a: any, b: any) => [number, number, number];
    readonly goalFlaw: (a: any) => [number, number, number];
    readonly mask: (a: any, b: any) => [number, number, number, number];
    readonly mentionTime: (a: any, b: any, c: any) => [number, number, number];
    readonly newPuzzle: (a: any, b: any, c: any) => [number, number, number];
    readonly nextStep: (a: any, b: any) => [number, number, number];
    readonly outcomes: (a: any, b: any, c: any) => [number, number, number];
    readonly overlap: (a: any, b: any) => [number, number, number];
    readonly pieceAt: (a: any, b: any, c: number) => [number, number, number, number];
    readonly progress: (a: any) => [number, number, number];
    readonly scatter: (a: any, b: any) => [number, number, number];
    readonly sentenceOf: (a: any, b: any) => [number, number, number, number];
    readonly soloItem: (a: any, b: any, c: any) => [number, number, number];
    readonly spansOverlap: (a: any, b: any) => [number, number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
