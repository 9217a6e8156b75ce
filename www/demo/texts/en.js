/** @typedef {(...parts: string[]) => string} Phrase */
/** @typedef {Record<string, string>} Names */

export const en = {
  languageName: "English",
  title: "kosoado: what “that” refers to, in your browser",
  playTab: "Play",
  pointingTab: "Which one?",
  omissionsTab: "What’s unsaid?",
  useTitle: "In your own page",
  useText: "A Rust core in WebAssembly, with no server behind it. It takes any objects, not only tangram pieces.",
  annotate: "Replay and annotate a recorded dialogue",
  credit:
    "Built on the Bayesian network for referring expressions of Funakoshi, Nakano, Tokunaga and Iida, and the zero-anaphora model of Iida, Inui and Matsumoto.",

  pointingTitle: "Say “that one”, and it knows which.",
  pointingLead:
    "kosoado finds what you mean from your words, your cursor and what came before. It all runs in this page.",
  expressionLabel: "Describe a piece",
  expressionPlaceholder: "Describe a piece",
  say: "Say it",
  pronoun: "it",
  examples: [
    { text: "the big triangle on the right", hint: "Drag the triangles past each other and watch the answer change." },
    { text: "that one", hint: "Now move the cursor over the pieces, or touch one." },
    { text: "the small triangle", hint: "Two pieces fit, so it asks." },
    { text: "the other small one", hint: "First say “the small triangle” and choose one." },
    { text: "the one I moved", hint: "Drag any piece." },
    { text: "these", hint: "Draw a circle around a few pieces." },
    { text: "left of the square", hint: "Move the square and watch the answer change." },
    { text: "それ", hint: "It takes Japanese too. Move the cursor over the pieces." },
  ],

  answer: "Answer",
  idleTitle: "Type something, or click a piece.",
  idleHint: "It finds the piece that you describe, and describes the piece that you click.",
  found: /** @type {Phrase} */ (name) => `You mean ${name}.`,
  foundHint: "Click it to confirm, or click another piece to correct me.",
  nothing: "Nothing on the board fits that.",
  nothingHint: "Try a shape, a size, a colour or a place.",
  question: /** @type {Phrase} */ (...names) =>
    `Do you mean ${new Intl.ListFormat("en", { type: "disjunction" }).format(names)}?`,
  openQuestion: "Several fit. Which do you mean?",
  unknownWords: /** @type {Phrase} */ (...unknown) => `Words I do not know: ${unknown.join(", ")}`,
  confirmed: /** @type {Phrase} */ (text) => `Noted: “${text}”.`,
  corrected: /** @type {Phrase} */ (text) => `Corrected: that is what “${text}” meant.`,
  described: "I would call it:",
  describedSet: "I would call them:",
  inContext: "right now",
  outOfContext: "with no context",
  withoutColors: "without colours",
  noDescription: "I have no sure way to name that.",
  meantThese: "I meant these",
  quote: /** @type {Phrase} */ (text) => `“${text}”`,

  network: "Words",
  networkNote: "how well each fits, in the Bayesian network",
  candidate: "candidate",
  posterior: "posterior",
  none: "nothing",
  piece: "piece",
  prior: "salience",
  nodes: { domain: "group", referent: "piece" },
  salience: "Attention",
  salienceNote: "before the words are heard",
  /** @type {Names} */
  histories: { hover: "cursor", operation: "handled", mention: "named" },
  /** @type {Names} */
  recencies: { now: "now", latest: "last", "10s": "<10 s", "20s": "<20 s", older: "earlier" },
  domains: "Groups",
  domainsNote: "the reference domains",
  /** @type {Record<import("../../../pkg/scene.js").Origin, string>} */
  origins: {
    base: "whole board",
    contact: "touching",
    mention: "named",
    gesture: "circled",
    complement: "the rest",
    pair: "two groups",
    words: "fit the words",
  },
  /** @type {Names} */
  pieces: {
    1: "the red triangle",
    2: "the blue triangle",
    3: "the green triangle",
    4: "the purple triangle",
    5: "the pink triangle",
    6: "the yellow square",
    7: "the orange parallelogram",
  },
  pieceCount: /** @type {Phrase} */ (count) => `these ${count} pieces`,

  history: "Said so far",
  historyNote: "what “it” and “the other one” go back to",
  noHistory: "Nothing yet.",
  undo: "Take back",
  shuffle: "Start again",
  saveGoal: "Save as a study’s goal",
  openModel: "Load a trained model",
  goalOverlaps: "A goal cannot have pieces that overlap. Move the marked ones apart.",
  goalApart: "A goal is one figure. Move the marked pieces until they touch the others.",
  goalSaved: /** @type {Phrase} */ (name) =>
    `Saved. Copy ${name} into the study’s data folder, and add its name to goals under [puzzles] in study.toml.`,
  modelLoaded: /** @type {Phrase} */ (name) => `Answers now come from ${name}. Reload the page for the default model.`,

  omissionsTitle: "Japanese leaves things out. This puts them back.",
  omissionsLead:
    "kosoado finds the omitted subjects and objects in any Japanese text. Your text never leaves this page.",
  textLabel: "Japanese text",
  textPlaceholder: "Type or paste Japanese, or drop a text, KNP, CaboCha or CoNLL-U file here",
  passages: ["Blog", "Story", "Encyclopedia", "News"],
  model: "Model",
  defaultModel: "Default model",
  paperModel: "The paper’s model",
  openText: "Open a file",

  downloading: /** @type {Phrase} */ (megabytes) => `Downloading the models: ${megabytes} MB`,
  retry: "Try again",
  wrongEncoding: /** @type {Phrase} */ (name, encoding) => `${name} is not ${encoding} text.`,
  readAs: /** @type {Phrase} */ (encoding) => `Read it as ${encoding}`,
  tooLong: /** @type {Phrase} */ (limit) =>
    `This page takes up to ${limit} characters. The command “kosoado anaphora” takes more.`,
  tooLarge: /** @type {Phrase} */ (megabytes) =>
    `This page takes files of up to ${megabytes} MB. The command “kosoado anaphora” takes larger ones.`,
  workerFailed: "The analysis could not start. Check the connection.",
  filled: "Filled in",
  gapCount: /** @type {Phrase} */ (count) =>
    ({ 0: "no omission found", 1: "1 omission" })[count] ?? `${count} omissions; click one to see why`,
  tree: "Tree",
  treeNote: "antecedents on the left, heads on the right",
  gapTitle: /** @type {Phrase} */ (role, predicate) => `The ${role} of ${predicate}`,
  /** @type {Record<import("../../../pkg/text.js").Case, string>} */
  cases: { ガ: "subject", ヲ: "object", ニ: "indirect object", ガ２: "outer subject" },
  /** @type {Record<import("../../../pkg/text.js").Exophor, string>} */
  exophors: { writer: "the writer", reader: "the reader", person: "people in general", thing: "something unnamed" },
  noArgument: "there is none",
  candidates: "Answer and runners-up",
  patterns: "Deciding patterns",
};
