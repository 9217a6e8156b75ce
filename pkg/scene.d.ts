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
 * A referring expression within an utterance.
 */
export interface Expression {
    /**
     * As it was written.
     */
    text: string;
    /**
     * In UTF-16 units.
     */
    start: number;
    /**
     * In UTF-16 units, exclusive.
     */
    end: number;
    /**
     * REX-J style attribute tags that its words suggest: `dpr`, `dad`, `siz`, `typ`, `dir`, `prj`, `tpl`, `act`, `cmp`.
     */
    tags: string[];
    /**
     * What it refers to.
     */
    resolution: Resolution;
}

/**
 * A set within which the speaker may be telling the referent apart.
 */
export interface DomainFactor {
    /**
     * Its objects.
     */
    ids: string[];
    /**
     * The element in focus; empty if none is.
     */
    focus: string[];
    /**
     * What made it.
     */
    origin: Origin;
    /**
     * The paper's sal(d).
     */
    salience: number;
    /**
     * P(D).
     */
    prior: number;
    /**
     * P(D | words).
     */
    posterior: number;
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
 * An expression for given objects.
 */
export interface Description {
    /**
     * The expression.
     */
    text: string;
    /**
     * The probability with which the network takes it back to those objects.
     */
    probability: number;
}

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
 * Grammatical number.
 */
export type Number = "singular" | "plural";

/**
 * How P(D) follows from the domain list.
 */
export type DomainPrior = "single" | "uniform" | "linear" | "exponential" | "weighted";

/**
 * How likely an object is to be meant before any word is heard.
 */
export interface SalienceFactor {
    /**
     * The object.
     */
    id: string;
    /**
     * P(X | D) among all single objects.
     */
    probability: number;
    /**
     * The ranker's features that hold, such as `hover:now`, `operation:latest` or `mention:10s`.
     */
    features: string[];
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
 * Options of one call. A dialogue's own options fill in what a call leaves out.
 */
export interface Options {
    /**
     * When the expression was begun, in milliseconds. The default is the scene's present.
     */
    now?: number | undefined;
    /**
     * Who is speaking.
     */
    speaker?: string | undefined;
    /**
     * Where the expression starts in the latest utterance, in UTF-16 units.
     */
    start?: number | undefined;
    /**
     * Whether the referent is one object or a set, if that is known.
     */
    number?: Number | undefined;
    /**
     * Whether to return each factor of the network.
     */
    explain?: boolean | undefined;
    /**
     * The language of `describe`. The default is Japanese.
     */
    language?: string;
    /**
     * Whether to run the network as the paper has it, without this project's additions.
     */
    paper?: boolean | undefined;
    /**
     * The model of P(D). The default is `weighted`, or `linear` with `paper`.
     */
    domains?: DomainPrior | undefined;
    /**
     * The paper's revised method (Table 7): a pronoun has one domain, of all referents. On by default.
     */
    pronounRule?: boolean | undefined;
    /**
     * The caller's own fit of a word to each object, from 0 to 1: by word, then by id. An id that is left out has 0.
     */
    scores?: Record<string, Record<string, number>>;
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
 * The factors of the network, for the likeliest reading of the expression.
 */
export interface Explanation {
    /**
     * The reading, as a REX-graph.
     */
    graph: string;
    /**
     * The words of the target's node, with their concepts.
     */
    words: WordFactor[];
    /**
     * The reference domains, most salient first.
     */
    domains: DomainFactor[];
    /**
     * One for each object of the scene.
     */
    salience: SalienceFactor[];
}

/**
 * The kind of a dependency, by KNP's letter.
 */
export type Relation = "D" | "P" | "A" | "I";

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
 * What an expression refers to.
 */
export interface Resolution {
    /**
     * The best answer: one object, a set, or none when nothing fits.
     */
    ids: string[];
    /**
     * The posterior probability of `ids`.
     */
    probability: number;
    /**
     * The likeliest answers, best first.
     */
    candidates: Candidate[];
    /**
     * Words that played no part.
     */
    unknownWords: string[];
    /**
     * With the option `explain`: the factors behind the posterior.
     */
    explanation?: Explanation;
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
 * What made a reference domain.
 */
export type Origin = "base" | "contact" | "mention" | "gesture" | "complement" | "pair" | "words";

/**
 * What one word says about each candidate.
 */
export interface WordFactor {
    /**
     * The word.
     */
    text: string;
    /**
     * The concepts that it can express, such as `TRI`.
     */
    concepts: string[];
    /**
     * The word's fit, 0 to 1, to each of the resolution's `candidates` in that candidate's likeliest domain.
     */
    fits: number[];
}

/**
 * `[x, y]`. y grows downwards.
 */
export type Point = [number, number];


/**
 * A scene with a growing history.
 */
export class Dialogue {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * For `understand`: the latest talk and the objects.
     */
    context(options?: Options): DialogueContext;
    /**
     * The shortest expression that `resolve` takes back to `ids`.
     */
    describe(ids: string[], options?: Options & { model?: ReferenceModel }): Description;
    /**
     * The referring expressions of an utterance, each resolved after those before it. The history is not changed.
     */
    findExpressions(text: string, options?: Options & { model?: ReferenceModel }): Expression[];
    /**
     * For `understand`: the pointer and the last utterances.
     */
    moment(options?: Options): Moment;
    /**
     * Starts from the scene's objects and events. `options` are the defaults of every later call.
     */
    constructor(scene: Scene, options?: Options & { model?: ReferenceModel });
    /**
     * Adds an event. One that is refused changes nothing.
     */
    push(event: SceneEvent): void;
    /**
     * What the expression, raw text or a REX-graph, refers to.
     */
    resolve(expr: string, options?: Options & { model?: ReferenceModel }): Resolution;
}

/**
 * A lexicon and weights, for the option `model`.
 */
export class ReferenceModel {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The model in a file that `kosoado train reference` wrote.
     */
    static fromBytes(bytes: Uint8Array | ArrayBuffer): ReferenceModel;
    /**
     * The built-in model, with the words and concepts of a lexicon file added.
     */
    static fromLexicon(text: string): ReferenceModel;
    /**
     * This model, with the words and concepts of a lexicon file added.
     */
    withLexicon(text: string): ReferenceModel;
}

/**
 * The shortest expression that `resolve` takes back to `ids` in the scene.
 */
export function describe(ids: string[], scene: Scene, options?: Options & { model?: ReferenceModel }): Description;

/**
 * The referring expressions of an utterance, each resolved after those before it.
 */
export function findExpressions(text: string, scene: Scene, options?: Options & { model?: ReferenceModel }): Expression[];

/**
 * Checks a model file and keeps it under `name`. A refused file changes nothing.
 */
export function loadModel(name: string, bytes: Uint8Array): void;

/**
 * Reads the output of KNP, CaboCha or a CoNLL-U parser as one document.
 */
export function readTree(text: string, format?: "knp" | "cabocha" | "conllu"): Tree;

/**
 * What the expression, raw text or a REX-graph, refers to in the scene.
 */
export function resolve(expr: string, scene: Scene, options?: Options & { model?: ReferenceModel }): Resolution;

/**
 * The format that a file's first lines show, or null for plain text.
 */
export function treeFormat(text: string): "knp" | "cabocha" | "conllu" | null;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_dialogue_free: (a: number, b: number) => void;
    readonly __wbg_referencemodel_free: (a: number, b: number) => void;
    readonly describe: (a: any, b: any, c: any) => [number, number, number];
    readonly dialogue_context: (a: number, b: any) => [number, number, number];
    readonly dialogue_describe: (a: number, b: any, c: any) => [number, number, number];
    readonly dialogue_findExpressions: (a: number, b: any, c: any) => [number, number, number];
    readonly dialogue_moment: (a: number, b: any) => [number, number, number];
    readonly dialogue_new: (a: any, b: any) => [number, number, number];
    readonly dialogue_push: (a: number, b: any) => [number, number];
    readonly dialogue_resolve: (a: number, b: any, c: any) => [number, number, number];
    readonly findExpressions: (a: any, b: any, c: any) => [number, number, number];
    readonly loadModel: (a: any, b: any) => [number, number];
    readonly readTree: (a: any, b: any) => [number, number, number];
    readonly referencemodel_copy: (a: number) => number;
    readonly referencemodel_fromBytes: (a: any) => [number, number, number];
    readonly referencemodel_fromLexicon: (a: any) => [number, number, number];
    readonly referencemodel_withLexicon: (a: number, b: any) => [number, number, number];
    readonly resolve: (a: any, b: any, c: any) => [number, number, number];
    readonly treeFormat: (a: any) => [number, number, number];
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
