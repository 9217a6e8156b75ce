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
 * A mention, placed among the utterances.
 */
export interface PastMention {
    /**
     * Indices into [`Context::objects`], in order.
     */
    objects: number[];
    /**
     * How many utterances have been made since its own.
     */
    utterance: number;
    /**
     * Where it ends in its utterance, in UTF-16 units.
     */
    end: number | undefined;
    /**
     * In milliseconds.
     */
    age: number;
}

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
 * A word of the utterance, as a speech recogniser gives it.
 */
export interface TimedWord {
    /**
     * As it is written in the utterance.
     */
    text: string;
    /**
     * When it was said, in milliseconds.
     */
    t: number;
}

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
 * Options of one call.
 */
export interface UtteranceOptions {
    /**
     * When the utterance was begun, in milliseconds. The default is the scene's present.
     */
    now?: number | undefined;
    /**
     * Who is speaking.
     */
    speaker?: string | undefined;
    /**
     * When some or all of its words were said, in their order.
     */
    words?: TimedWord[];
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
 * The kinds of reply.
 */
export type ReplyKind = "act" | "which" | "missing" | "confirm" | "unknown" | "notFound" | "itself" | "declined" | "acknowledged" | "unclear";

/**
 * The latest talk, and the objects, at one time.
 */
export interface DialogueContext {
    /**
     * Who is speaking now.
     */
    speaker: string | undefined;
    /**
     * Whether anyone has pointed at or handled anything.
     */
    hasHands: boolean;
    /**
     * The text and the speaker of the last few utterances, the latest first.
     */
    utterances: [string, string | undefined][];
    /**
     * The last few mentions that had a referent, the latest first.
     */
    mentions: PastMention[];
    /**
     * In the scene's order.
     */
    objects: ObjectSummary[];
}

/**
 * The methods of a conversation.
 */
export type TurnKind = "hear" | "choose" | "point" | "refuse" | "offer" | "forget";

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
 * What kind of thing an object is, and where.
 */
export interface ObjectSummary {
    /**
     * As in the scene.
     */
    id: string;
    /**
     * Its type, or else its name.
     */
    kind: string | undefined;
    /**
     * Its top left and bottom right corners.
     */
    bounds: [Point, Point];
    /**
     * Whether a camera's latest report has it. It is false if no camera reports the positions.
     */
    filmed: boolean;
}

/**
 * What to do or to say next.
 */
export interface ConversationReply {
    /**
     * Only `act` is to be carried out.
     */
    kind: ReplyKind;
    /**
     * What is to be done, now or once the question is answered. A span is of the utterance that had those words.
     */
    clauses: Clause[];
    /**
     * Whether to undo the last `act` first, as after 「違う」.
     */
    takesBack: boolean;
    /**
     * The index of the clause that a question is about.
     */
    clause: number | null;
    /**
     * The role that a question is about.
     */
    role: string | null;
    /**
     * For `which`, what to choose from.
     */
    options: Candidate[];
    /**
     * For `confirm` and `unknown`.
     */
    unknownWords: string[];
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
 * `[x, y]`. y grows downwards.
 */
export type Point = [number, number];


/**
 * An application's actions and their words, for the option `actions`.
 */
export class Actions {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The actions that a lexicon file declares.
     */
    static fromLexicon(text: string): Actions;
    /**
     * These actions, with those of a further file.
     */
    withLexicon(text: string): Actions;
}

/**
 * Checks a conversation's arguments, and returns its first state.
 */
export function startConversation(dialogue: any, options: any, saved: any): any;

/**
 * The next state of a conversation, and its reply. `defaults` are the conversation's options.
 */
export function takeTurn(state: any, kind: any, input: any, dialogue: any, defaults: any, options: any): any;

/**
 * The clauses of an utterance in a dialogue. `models` has `parse` and `zeroAnaphora`, if both are loaded.
 */
export function understand(text: any, dialogue: any, options: any, models: any): Clause[];

/**
 * The options for reading a scene up to the utterance's last word.
 */
export function untilLastWord(options: any): any;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_actions_free: (a: number, b: number) => void;
    readonly actions_copyActions: (a: number) => number;
    readonly actions_fromLexicon: (a: any) => [number, number, number];
    readonly actions_withLexicon: (a: number, b: any) => [number, number, number];
    readonly startConversation: (a: any, b: any, c: any) => [number, number, number];
    readonly takeTurn: (a: any, b: any, c: any, d: any, e: any, f: any) => [number, number, number];
    readonly understand: (a: any, b: any, c: any, d: any) => [number, number, number];
    readonly untilLastWord: (a: any) => [number, number, number];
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
