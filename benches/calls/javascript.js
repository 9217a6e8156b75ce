// Times one call of the package, in Node or in a page. native.rs has the same calls and the same method.
import { PageDialogue, sceneOf } from "../../js/dom.js";
import init, * as kosoado from "../../js/index.js";

/** @typedef {{ call: string } & Record<string, any>} Case The other fields are the call's arguments. */

/** Calls are batched until a round lasts this long, and rounds are repeated for this long. */
const [ROUND_MS, TOTAL_MS] = [25, 300];

/** Not imported at the top, where `init` would start its wasm too. */
async function tangram() {
  const entry = await import("../../js/tangram.js");
  await entry.default();
  return entry;
}

/** @param {Case} one */
const modelOf = ({ trained }) => trained && kosoado.ReferenceModel.fromBytes(Uint8Array.from(trained));

/** @param {Case} one */
async function treesOf({ documents, model }) {
  await Promise.all([kosoado.load("parser"), kosoado.load(model ?? "anaphora")]);
  return /** @type {string[]} */ (documents).map((text) => kosoado.parse(text));
}

/** @param {Case} one */
async function actionsOf({ lexicon, model }) {
  await Promise.all(["understand", ...(model ? ["parser", model] : [])].map((name) => kosoado.load(name)));
  return kosoado.Actions.fromLexicon(lexicon);
}

/**
 * Fills the page with buttons, side by side or two to a row of a table. Undefined if there is no page.
 * @param {Case} one
 */
function showButtons({ buttons, inRows }) {
  if (!globalThis.document) return undefined;
  /** @type {(count: number, part: (index: number) => string) => string} */
  const repeated = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join("");
  const button = (/** @type {number} */ index) => `<button>${index === 3 ? "保存" : `項目${index}`}</button>`;
  const row = (/** @type {number} */ index) =>
    `<tr><td>${index === 3 ? "森田" : `会員${index}`}<td>${index}円<td><button>編集</button> <button>削除</button>`;
  document.body.innerHTML = inRows ? `<table>${repeated(buttons / 2, row)}</table>` : repeated(buttons, button);
  return document.querySelectorAll("button");
}

/**
 * What can happen only once in a process.
 * @type {Record<string, (one: Case) => Promise<unknown>>}
 */
const FIRST_CALLS = {
  async "init, resolve"({ text, scene }) {
    await init();
    kosoado.resolve(text, scene);
  },
  "load, parse, zeroAnaphora": async (one) => kosoado.zeroAnaphora((await treesOf(one))[0]),
};

/**
 * Each makes ready, and returns what is timed; or undefined, where that cannot run.
 * @type {Record<string, (one: Case) => (() => unknown) | undefined | Promise<(() => unknown) | undefined>>}
 */
const CALLS = {
  resolve:
    ({ text, scene }) =>
    () =>
      kosoado.resolve(text, scene),
  describe:
    ({ ids, scene }) =>
    () =>
      kosoado.describe(ids, scene),
  findExpressions:
    ({ text, scene }) =>
    () =>
      kosoado.findExpressions(text, scene),
  async "Dialogue.resolve"(one) {
    if (one.meanings) await kosoado.load("meanings");
    const dialogue = new kosoado.Dialogue(one.scene, { model: modelOf(one), ...one.options });
    return () => {
      for (const event of one.events ?? []) dialogue.push(event);
      return dialogue.resolve(one.text, one.asked);
    };
  },
  "Dialogue.push"({ scene, event }) {
    const dialogue = new kosoado.Dialogue(scene);
    return () => dialogue.push(event);
  },
  async "Actions.fromLexicon"(one) {
    await actionsOf(one);
    return () => kosoado.Actions.fromLexicon(one.lexicon).free();
  },
  async understand(one) {
    const actions = await actionsOf(one);
    return () => kosoado.understand(one.text, one.scene, { actions });
  },
  async "Dialogue.understand"(one) {
    const dialogue = new kosoado.Dialogue(one.scene, { actions: await actionsOf(one) });
    return () => dialogue.understand(one.text, one.said);
  },
  async "Conversation.hear"(one) {
    const actions = await actionsOf(one);
    const conversation = new kosoado.Conversation(new kosoado.Dialogue(one.scene), { actions });
    return () => conversation.hear(one.text);
  },
  "PageDialogue.resolve"(one) {
    const buttons = showButtons(one);
    if (!buttons) return undefined;
    const page = new PageDialogue("button");
    return () => {
      if (one.changes) buttons[9].toggleAttribute("data-busy");
      return page.resolve(one.text);
    };
  },
  "PageDialogue.describe"(one) {
    const buttons = showButtons(one);
    const page = buttons && new PageDialogue("button");
    return page && (() => page.describe([buttons[3]]));
  },
  async "PageDialogue.understand"(one) {
    const page = showButtons(one) && new PageDialogue("button", { actions: await actionsOf(one) });
    return page && (() => page.understand(one.text));
  },
  sceneOf: (one) => showButtons(one) && (() => sceneOf("button")),
  "ReferenceModel.fromBytes"({ trained }) {
    const bytes = Uint8Array.from(trained);
    return () => kosoado.ReferenceModel.fromBytes(bytes).free();
  },
  "ReferenceModel.fromLexicon":
    ({ text }) =>
    () =>
      kosoado.ReferenceModel.fromLexicon(text).free(),
  async scatter() {
    const { scatter } = await tangram();
    return () => scatter(1);
  },
  async adjust({ scene }) {
    const { adjust } = await tangram();
    return () => adjust(scene.objects, scene.objects[0].id, { turns: 1 });
  },
  async pieceAt({ scene }) {
    const { pieceAt } = await tangram();
    return () => pieceAt(scene.objects, [500, 350], 20);
  },
  async "centerOf, overlap"({ scene }) {
    const { centerOf, overlap } = await tangram();
    return () => [centerOf(scene.objects[0].outline), overlap(scene.objects[0].outline, scene.objects[1].outline)];
  },
  async newPuzzle({ puzzle }) {
    const { newPuzzle } = await tangram();
    return () => newPuzzle(puzzle.goal, 1);
  },
  async outcomes({ puzzle, ids, motion }) {
    const { outcomes } = await tangram();
    return () => outcomes(puzzle, ids, motion);
  },
  async progress({ puzzle }) {
    const { progress } = await tangram();
    return () => progress(puzzle);
  },
  async nextStep({ puzzle }) {
    const { nextStep } = await tangram();
    return () => nextStep(puzzle);
  },
  async attempt({ puzzle, clause }) {
    const { attempt } = await tangram();
    return () => attempt(puzzle, clause);
  },
  "treeFormat, readTree":
    ({ text }) =>
    () =>
      kosoado.readTree(text, kosoado.treeFormat(text) ?? undefined),
  async load({ model }) {
    const file = new URL(`../../models/${model}.bin`, import.meta.url);
    const files = globalThis.process?.getBuiltinModule("node:fs");
    const bytes = files?.readFileSync(file) ?? (await (await fetch(file)).arrayBuffer());
    return () => kosoado.load(model, bytes);
  },
  async parse({ documents, turns }) {
    await kosoado.load("parser");
    if (turns) return () => kosoado.parse(turns);
    return () => documents.forEach((/** @type {string} */ text) => void kosoado.parse(text));
  },
  async zeroAnaphora(one) {
    const trees = await treesOf(one);
    return () => trees.forEach((tree) => void kosoado.zeroAnaphora(tree, { model: one.model }));
  },
  async "parse, zeroAnaphora"({ documents, model }) {
    await treesOf({ call: "", documents: [], model });
    return () => {
      for (const text of documents) kosoado.zeroAnaphora(kosoado.parse(text), { model });
    };
  },
  async analyze({ documents, model }) {
    await treesOf({ call: "", documents: [], model });
    return () => {
      for (const text of documents) kosoado.analyze(text, { model });
    };
  },
  async coreference(one) {
    const [tree] = await treesOf(one);
    return () => kosoado.coreference(tree);
  },
  async fillOmissions(one) {
    const [tree] = await treesOf(one);
    const predicates = kosoado.zeroAnaphora(tree);
    return () => kosoado.fillOmissions(tree, predicates);
  },
};

/**
 * The time of one call in the fastest round, of two or more.
 * @param {() => unknown} call
 */
async function fastest(call) {
  const start = performance.now();
  const rounds = [];
  for (let batch = 1; rounds.length < 2 || performance.now() - start < TOTAL_MS; ) {
    const roundStart = performance.now();
    for (let count = 0; count < batch; count++) {
      const result = call();
      if (result instanceof Promise) await result;
    }
    const elapsed = performance.now() - roundStart;
    if (elapsed < ROUND_MS) batch *= 2;
    else rounds.push(elapsed / batch);
  }
  return Math.min(...rounds);
}

/**
 * Milliseconds, or null if the call cannot run here.
 * @param {Case} one
 */
export async function timeCase(one) {
  if (one.call in FIRST_CALLS) {
    const start = performance.now();
    await FIRST_CALLS[one.call](one);
    return performance.now() - start;
  }
  const call = await CALLS[one.call](one);
  return call ? fastest(call) : null;
}
