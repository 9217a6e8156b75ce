// Each public function on small and large inputs: natively, in Python, in Node and in each browser.
// Then pyAgrum beside `resolve`.
//   PYTHON         Python 3.11 or later, which may have pyagrum
//   KOSOADO_ONLY   a regular expression for the rows to time, which is matched against "FUNCTION: INPUT"
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Actions, understand } from "../js/index.js";
import { newPuzzle } from "../js/tangram.js";
import { timeEverywhere } from "./calls/everywhere.js";
import {
  afterTalk,
  corpus,
  countSentences,
  crowd,
  LARGE_MODEL,
  play,
  readText,
  SAMPLE,
  shop,
  turns,
} from "./lib/inputs.js";
import { KOSOADO, runPeer, SCRATCH, timeProgram, write } from "./lib/programs.js";
import { duration, figure, printTable } from "./lib/table.js";

/** @import { Scene } from "../pkg/scene.js" */
/** @import { Case } from "./calls/javascript.js" */

const text = "右の大きい三角";
const [seven, short, long, thousand, tenThousand] = [play(0), play(90), play(900), crowd(1000), crowd(10_000)];
timeProgram(KOSOADO, ["train", "reference", write("corpus.jsonl", corpus(10)), "--from-built-in", "--out", "model"]);
const trained = [...readFileSync(join(SCRATCH, "model"))];
const utterance = "それを正方形の隣に置いて、小さい三角を回して。";
const puzzle = newPuzzle(JSON.parse(readText("study/goals/fox.goal.json")).objects, 1);
const beside = { type: "beside", landmark: ["6"], gap: 0 };
const pointer = { t: 1e6, type: "pointer", x: 500, y: 350 };
const mention = { t: 1e6, type: "mention", text: "それ" };
const words = (/** @type {number} */ count) =>
  Array.from({ length: count }, (_, index) => `[code=${index}]: 品番${index}\n`).join("");

/** @param {number} copies Of the sample, in one document. */
const prose = (copies) => ({
  input: `${countSentences(SAMPLE) * copies} sentences`,
  documents: [SAMPLE.join("").repeat(copies)],
});
const sentence = { input: "1 sentence", documents: [SAMPLE[0].split("\n")[0]] };
const treeFiles = {
  KNP: "knp",
  CaboCha: "ipadic.cabocha",
  "NINJAL's CaboCha": "ninjal.cabocha",
  "CoNLL-U": "ginza.conllu",
};
const textFiles = { Transcript: "txt", SRT: "srt", WebVTT: "vtt", Markdown: "md", Ruby: "aozora.txt" };
const models = ["anaphora", "anaphora-paper", ...LARGE_MODEL];

const lexicon = readText("lexicons/tangram.txt");
const reported = { text: "磨いておきました。", lexicon, model: "anaphora" };
const timedWords = [
  { text: "これ", t: 80_000 },
  { text: "ここ", t: 81_000 },
];
const spoken = { text: "これをここに", lexicon, said: { words: timedWords } };
const pointedAt = { ...thousand, events: short.events?.filter(({ type }) => type === "pointer") };

const clause = understand("正方形を左に動かして", puzzle, { actions: Actions.fromLexicon(lexicon) })[0];

/**
 * A row for each of these uses of a `Dialogue`, in a small shop and in a large one.
 * @param {Record<string, (scene: Scene) => { call?: string } & Record<string, unknown>>} uses
 * @returns {Case[]}
 */
const inShops = (uses) =>
  Object.entries(uses).flatMap(([name, use]) =>
    [shop(20), shop(2000)].map((scene) => {
      return {
        call: "Dialogue.resolve",
        input: `${figure(scene.objects.length)} labels, ${name}`,
        scene,
        ...use(scene),
      };
    }),
  );
const newButton = { id: "new", center: [0, -40], attributes: { type: "button", label: "Export" } };
/** @param {Scene} scene */
const withDepth = ({ objects }) => ({
  objects: objects.map((object, index) => ({ ...object, center: [...(object.center ?? []), index % 7] })),
});

const besidePyAgrum = { call: "Dialogue.resolve", input: "7 pieces, after 90 seconds", text, scene: short };

/** @type {Case[]} */
const allCases = [
  { call: "init, resolve", input: "The first answer", text, scene: seven },
  { call: "resolve", input: "7 pieces", text, scene: seven },
  { call: "resolve", input: "7 pieces, 15 minutes of events", text, scene: long },
  { call: "resolve", input: "1,000 pieces", text, scene: thousand },
  { call: "resolve", input: "10,000 pieces", text, scene: tenThousand },
  besidePyAgrum,
  { call: "Dialogue.resolve", input: "7 pieces, after 15 minutes", text, scene: long },
  { call: "Dialogue.resolve", input: "7 pieces, `explain`", text, scene: short, options: { explain: true } },
  { call: "Dialogue.resolve", input: "7 pieces, trained model", text, scene: short, trained },
  { call: "Dialogue.resolve", input: "1,000 pieces", text, scene: thousand },
  { call: "Dialogue.resolve", input: "1,000 pieces, a landmark", text: "正方形の右の三角", scene: thousand },
  { call: "Dialogue.resolve", input: "1,000 pieces, a set", text: "小さい三角全部", scene: thousand },
  { call: "Dialogue.resolve", input: "1,000 pieces, trained model", text, scene: thousand, trained },
  { call: "Dialogue.resolve", input: "7 pieces, `now` 50 seconds back", text, scene: short, asked: { now: 40_000 } },
  ...inShops({
    "a misspelt name": () => ({ text: "the teaport link" }),
    "an owner": () => ({ text: "the edit button for Mori" }),
    "a neighbour": () => ({ text: "the button next to the teapot" }),
    "a row": () => ({ text: "the second button in the third row" }),
    "a number": () => ({ text: "the cheapest one over $12" }),
    "a coined name": ({ objects }) => ({
      text: "the rabbit",
      scene: { objects, events: [{ t: 0, type: "mention", text: "the rabbit ear", ids: [objects[6].id] }] },
    }),
    depth: (scene) => ({ text: "the button behind the teapot", scene: withDepth(scene) }),
    "`scores`": ({ objects }) => ({
      text: "the shiny one",
      asked: { scores: { shiny: Object.fromEntries(objects.map(({ id }, index) => [id, index / objects.length])) } },
    }),
    "after an `add`, an `attributes` and a `remove`": () => ({
      text: "the teapot",
      events: [
        { t: 0, type: "add", object: newButton },
        { t: 0, type: "attributes", id: "new", attributes: { label: "Import" } },
        { t: 0, type: "remove", id: "new" },
      ],
    }),
  }),
  { call: "Dialogue.push", input: "`pointer`, 7 pieces", event: pointer, scene: seven },
  { call: "Dialogue.push", input: "`pointer`, 1,000 pieces", event: pointer, scene: thousand },
  { call: "Dialogue.push", input: "Gaze, 7 pieces", event: { ...pointer, by: "gaze" }, scene: seven },
  { call: "Dialogue.push", input: "Gaze, 1,000 pieces", event: { ...pointer, by: "gaze" }, scene: thousand },
  { call: "Dialogue.push", input: "`mention`, 7 pieces", event: { ...mention, ids: ["4"] }, scene: short },
  { call: "describe", input: "1 of 7 pieces", ids: ["4"], scene: seven },
  { call: "describe", input: "1 of 1,000 pieces", ids: ["40-4"], scene: thousand },
  ...inShops({ "one button": () => ({ call: "describe", ids: ["2-450"] }) }),
  { call: "findExpressions", input: "3 expressions, 7 pieces", text: utterance, scene: seven },
  { call: "findExpressions", input: "1,500 expressions, 7 pieces", text: utterance.repeat(500), scene: seven },
  { call: "Actions.fromLexicon", input: "The tangram's", lexicon },
  { call: "understand", input: "2 clauses, 7 pieces", text: utterance, lexicon, scene: seven },
  { call: "understand", input: "2 clauses, 1,000 pieces", text: utterance, lexicon, scene: thousand },
  {
    call: "Dialogue.understand",
    input: "2 clauses, 7 pieces, after 15 minutes",
    text: utterance,
    lexicon,
    scene: long,
  },
  { call: "Dialogue.understand", input: "2 clauses, 1,000 pieces", text: utterance, lexicon, scene: thousand },
  { call: "Dialogue.understand", input: "Timed `words`, 7 pieces", ...spoken, scene: short },
  { call: "Dialogue.understand", input: "Timed `words`, 1,000 pieces", ...spoken, scene: pointedAt },
  { call: "Dialogue.understand", input: "1,000 clauses, 7 pieces", text: utterance.repeat(500), lexicon, scene: seven },
  { call: "Dialogue.understand", input: "An undeclared verb, 7 pieces", ...reported, scene: afterTalk(short) },
  { call: "Dialogue.understand", input: "An undeclared verb, 1,000 pieces", ...reported, scene: afterTalk(thousand) },
  { call: "Conversation.hear", input: "2 clauses, 7 pieces", text: utterance, lexicon, scene: short },
  { call: "Conversation.hear", input: "2 clauses, 1,000 pieces", text: utterance, lexicon, scene: thousand },
  ...[
    { call: "PageDialogue.resolve", text: "保存の右のボタン" },
    { call: "PageDialogue.resolve", text: "保存の右のボタン", changes: true, note: ", after a change" },
    { call: "PageDialogue.resolve", text: "森田の編集ボタン", inRows: true, note: " in a table" },
    { call: "PageDialogue.describe" },
    { call: "PageDialogue.understand", text: "保存の右のボタンを回して", lexicon },
    { call: "sceneOf" },
  ].flatMap(({ note = "", ...one }) =>
    [20, 2000].map((buttons) => ({ ...one, input: `${figure(buttons)} buttons${note}`, buttons })),
  ),
  // In JavaScript, every later call has the meanings too.
  ...inShops({ "the meanings": () => ({ text: "ティーポットの編集ボタン", meanings: true }) }),
  { call: "ReferenceModel.fromBytes", input: `${figure(trained.length / 1000)} KB`, trained },
  { call: "ReferenceModel.fromLexicon", input: "3 words", text: words(3) },
  { call: "ReferenceModel.fromLexicon", input: "10,000 words", text: words(10_000) },
  ...["scatter", "adjust", "pieceAt"].map((call) => ({ call, input: "7 pieces", scene: seven })),
  { call: "pieceAt", input: "1,000 pieces", scene: thousand },
  { call: "centerOf, overlap", input: "2 pieces", scene: seven },
  ...["newPuzzle", "progress", "nextStep"].map((call) => ({ call, input: "7 pieces", puzzle })),
  { call: "outcomes", input: "1 piece `beside` another", puzzle, ids: ["1"], motion: beside },
  { call: "attempt", input: "1 move", puzzle, clause },
  { call: "treeFormat, readTree", input: "KNP, 1 document", text: readText("tests/fixtures/trees/cat.knp") },
  ...Object.entries(treeFiles).map(([name, extension]) => ({
    call: "treeFormat, readTree",
    input: `${name}, 1,000 documents`,
    text: `${readText(`tests/fixtures/trees/cat.${extension}`)}\n`.repeat(1000),
  })),
  ...["meanings", "parser", ...models].map((model) => ({ call: "load", input: `\`${model}\`, from bytes`, model })),
  ...[sentence, prose(10)].map((input) => ({ call: "parse", ...input })),
  ...Object.entries(textFiles).flatMap(([name, extension]) =>
    [1, 100].map((copies) => ({
      call: "parse",
      input: `${name}, ${copies === 1 ? "1 short file" : `${copies} in one`}`,
      documents: [`${readText(`tests/fixtures/forms/meeting.${extension}`)}\n`.repeat(copies)],
    })),
  ),
  ...[2, 200].map((count) => ({ call: "parse", input: `${count} turns`, turns: turns(count) })),
  ...models.flatMap((model) =>
    [sentence, prose(LARGE_MODEL.includes(model) ? 1 : 10)].map(({ input, documents }) => {
      return { call: "zeroAnaphora", input: `\`${model}\`, ${input}`, model, documents };
    }),
  ),
  ...["coreference", "fillOmissions"].flatMap((call) => [sentence, prose(10)].map((input) => ({ call, ...input }))),
];
const wanted = new RegExp(process.env.KOSOADO_ONLY ?? "");
// The first starts the wasm.
const cases = allCases.filter(({ call, input }, index) => index === 0 || wanted.test(`${call}: ${input}`));

const { byPlace } = await timeEverywhere(cases);

const rows = cases.map(({ call, input }, index) => ({
  Function: call === cases[index - 1]?.call ? "" : call.replace(/[\w.]+/g, "`$&`"),
  Input: input,
  ...byPlace(index, duration),
}));
printTable("Functions", rows);

const request = write("request.json", JSON.stringify(besidePyAgrum));
const peer =
  cases.includes(besidePyAgrum) && runPeer("pyagrum", "scripts/network-oracle.py", ["time", KOSOADO, request]);
if (peer) {
  const ratios = byPlace(cases.indexOf(besidePyAgrum), (ms) => `${figure(peer / ms)} times as fast`);
  printTable("`Dialogue.resolve` beside pyAgrum", [{ pyAgrum: duration(peer), ...ratios }]);
}
