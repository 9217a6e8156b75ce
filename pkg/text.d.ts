/* tslint:disable */
/* eslint-disable */

/** What `analyze` finds. `links` is empty without the option `coreference`, and `filled` needs the option `fill`. */
export interface Analysis { predicates: Predicate[]; links: Link[]; filled?: FilledText }
/** The answers that are new since the last call, and how much of the text is done, in UTF-16 units. */
export interface AnalysisProgress { predicates: Predicate[]; links: Link[]; done: number; total: number }
/** The options of `analyze`. */
export interface AnalyzeOptions extends AnaphoraOptions {
    /** Also finds the links of `coreference`, in the same pass. */
    coreference?: boolean;
    /** Also writes the omissions out, as `fillOmissions` does. */
    fill?: boolean | FillRequest;
    /** Is called as each part of the text is done. An exception from it stops the analysis. */
    onProgress?: (progress: AnalysisProgress) => void;
}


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
 * A learned pattern that matched.
 */
export interface Pattern {
    /**
     * The pattern in readable form.
     */
    pattern: string;
    /**
     * Its vote: positive for the answer, negative against it.
     */
    weight: number;
}

/**
 * A mention that refers back to an earlier one, or to the writer or the reader.
 */
export interface Link {
    /**
     * The words that refer, such as 彼, 同社 or a repeated name.
     */
    mention: Span;
    /**
     * An earlier mention of the same referent, and not a pronoun where there is a choice.
     */
    antecedent: Span | null;
    /**
     * The writer or the reader, if the mention is one of them and has no antecedent.
     */
    exophor: Exophor | null;
    /**
     * The probability that this answer is right.
     */
    probability: number;
}

/**
 * A name in the place of a pronoun.
 */
export interface Replacement {
    /**
     * Where the pronoun begins, in UTF-16 units of the tree's text.
     */
    start: number;
    /**
     * Where it ends; exclusive.
     */
    end: number;
    /**
     * What stands there instead.
     */
    text: string;
    /**
     * The index of its link.
     */
    link: number;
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
 * A predicate with its arguments.
 */
export interface Predicate {
    /**
     * Where it stands.
     */
    predicate: Span;
    /**
     * Whether it heads a clause or is a noun that names an event.
     */
    kind: PredicateKind;
    /**
     * At most one for each case, in the order ガ, ヲ, ニ, ガ２.
     */
    arguments: Argument[];
    /**
     * With the option of the same name, if the sentence has a candidate.
     */
    subjectInSentence?: SubjectInSentence;
}

/**
 * A referent outside the text.
 */
export type Exophor = "writer" | "reader" | "person" | "thing";

/**
 * A text with what it omits put back.
 */
export interface FilledText {
    /**
     * The tree's text, with the insertions and the replacements.
     */
    text: string;
    /**
     * In the order of the text.
     */
    insertions: Insertion[];
    /**
     * In the order of the text. There are none without the option `pronouns`.
     */
    replacements: Replacement[];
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
 * An answer that lost. With neither `antecedent` nor `exophor`, it says that the predicate has no such argument.
 */
export interface RunnerUp {
    /**
     * The nearest mention of the referent.
     */
    antecedent: Span | null;
    /**
     * A referent outside the text.
     */
    exophor: Exophor | null;
    /**
     * The probability that this answer is right.
     */
    probability: number;
}

/**
 * One omitted argument of a verbal predicate.
 */
export interface Insertion {
    /**
     * Where it goes, in UTF-16 units of the tree's text.
     */
    at: number;
    /**
     * The referent's name with its particle, such as 首相が or 私が.
     */
    text: string;
    /**
     * Its case.
     */
    case: Case;
    /**
     * The index of its predicate.
     */
    predicate: number;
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
 * The answer to the question of Iida, Inui and Matsumoto: given that ガ is omitted, is it in this sentence, and where?
 */
export interface SubjectInSentence {
    /**
     * The best candidate in the sentence that has no direct dependency with the predicate.
     */
    antecedent: Span;
    /**
     * The probability that it is right, given that ガ is omitted.
     */
    probability: number;
    /**
     * Whether `probability` passes the model's threshold.
     */
    accepted: boolean;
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
 * The options of `fillOmissions`, as `analyze` takes them.
 */
export interface FillRequest {
    /**
     * Writes out every omitted argument of a verbal predicate, and not only those that a reader lacks.
     */
    all?: boolean | undefined;
    /**
     * Whether what is added stands in square brackets. The default is true.
     */
    brackets?: boolean | undefined;
    /**
     * Replaces pronouns such as 彼 and その会社 by names. It implies the option `coreference`.
     */
    pronouns?: boolean | undefined;
    /**
     * An answer that is less likely is left out. The default is 0.6, or 0 with `all`.
     */
    minProbability?: number | undefined;
}

/**
 * The options of `fillOmissions`.
 */
export interface FillOptions {
    /**
     * Writes out every omitted argument of a verbal predicate, and not only those that a reader lacks.
     */
    all?: boolean;
    /**
     * Whether what is added stands in square brackets. The default is true.
     */
    brackets?: boolean;
    /**
     * The tree's coreference links. With them, pronouns such as 彼 and その会社 are replaced by names.
     */
    pronouns?: Link[];
    /**
     * An answer that is less likely is left out. The default is 0.6, or 0 with `all`.
     */
    minProbability?: number;
}

/**
 * The options of `zeroAnaphora`.
 */
export interface AnaphoraOptions {
    /**
     * A loaded model: `anaphora` (the default), `anaphora-large` or `anaphora-paper`. Rust ignores it.
     */
    model?: string;
    /**
     * Adds `patterns` to each argument.
     */
    explain?: boolean;
    /**
     * The most runners-up that an argument lists. The default is 3.
     */
    runnersUp?: number;
    /**
     * Adds `subjectInSentence` to each predicate.
     */
    subjectInSentence?: boolean;
}

/**
 * The two kinds of predicate.
 */
export type PredicateKind = "verbal" | "nominal";

/**
 * What fills one case of a predicate: either `antecedent` or `exophor`.
 */
export interface Argument {
    /**
     * The case, for the predicate as it is written: the ガ of a passive is what is acted on.
     */
    case: Case;
    /**
     * True for a zero pronoun: the filler neither depends on the predicate nor is modified by it.
     */
    omitted: boolean;
    /**
     * The nearest mention of the referent.
     */
    antecedent: Span | null;
    /**
     * A referent outside the text.
     */
    exophor: Exophor | null;
    /**
     * 1 for whoever says the clause, 2 for whoever they say it to, and 3 for anyone or anything else. Inside a
     * quotation it is relative to the one quoted.
     */
    person?: 1 | 2 | 3;
    /**
     * If the antecedent is a pronoun such as 彼 or それ, the earlier mention that names what it stands for.
     */
    referent?: Span;
    /**
     * Who the writer or the reader is, when the tree names its speakers.
     */
    speaker?: string;
    /**
     * The probability that this answer is right.
     */
    probability: number;
    /**
     * The next likeliest answers, best first.
     */
    runnersUp: RunnerUp[];
    /**
     * With the option `explain`: the learned patterns that weighed most, strongest first.
     */
    patterns?: Pattern[];
}

/**
 * What one person says before another speaks.
 */
export interface Turn {
    /**
     * Any name. Narration has none.
     */
    speaker?: string;
    /**
     * It may have several sentences and lines.
     */
    text: string;
}


/**
 * Goes from a text to its answers in one call, without handing the tree to JavaScript.
 */
export function analyze(input: string | Turn[] | Tree, options?: AnalyzeOptions): Analysis;

/**
 * Finds what pronouns and repeated nouns refer back to. It needs `await load("anaphora")`.
 */
export function coreference(tree: Tree, options?: Pick<AnaphoraOptions, "model">): Link[];

/**
 * The tree's text with the omitted arguments that `zeroAnaphora` found written out, where a reader lacks them.
 */
export function fillOmissions(tree: Tree, predicates: Predicate[], options?: FillOptions): FilledText;

/**
 * Checks a model file and keeps it under `name`. A refused file changes nothing.
 */
export function loadModel(name: string, bytes: Uint8Array): void;

/**
 * Finds the sentences, words, phrases and dependencies of Japanese text, or of the turns of a dialogue. It needs
 * `await load("parser")`.
 */
export function parse(text: string | Turn[]): Tree;

/**
 * Finds the predicates of a tree and their arguments, spoken or omitted. It needs `await load("anaphora")`.
 */
export function zeroAnaphora(tree: Tree, options?: AnaphoraOptions): Predicate[];

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly analyze: (a: any, b: any) => [number, number, number];
    readonly coreference: (a: any, b: any) => [number, number, number];
    readonly fillOmissions: (a: any, b: any, c: any) => [number, number, number];
    readonly loadModel: (a: any, b: any) => [number, number];
    readonly parse: (a: any) => [number, number, number];
    readonly zeroAnaphora: (a: any, b: any) => [number, number, number];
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
