// Text to zero pronouns, natively, in Python, in Node and in each browser, beside GiNZA's parse alone. All on one thread.
//   KOSOADO_CORPUS   folders of KNP files to take the text from, separated as in PATH; the default is a short sample, repeated
//   PYTHON           a Python that has ja-ginza
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT } from "../scripts/lib/shell.js";
import { timeEverywhere } from "./calls/everywhere.js";
import { readDocuments } from "./lib/documents.js";
import { countSentences, LARGE_MODEL } from "./lib/inputs.js";
import { runPeer, write } from "./lib/programs.js";
import { duration, figure, printTable } from "./lib/table.js";

/** The large model reads one document in this many. */
const LARGE_STEP = 19;

const documents = readDocuments();
const some = documents.filter((_, index) => index % LARGE_STEP === 0);
const cases = [
  { call: "load, parse, zeroAnaphora", documents: ["猫が鳴いた。"] },
  { call: "parse, zeroAnaphora", label: "`parse` and `zeroAnaphora`", documents },
  { call: "analyze", label: "`analyze`", documents },
  { call: "parse", label: "`parse` alone", documents },
  ...LARGE_MODEL.map((model) => ({ call: "analyze", label: `With \`${model}\``, model, documents: some })),
];
const { byPlace, nodeMemory } = await timeEverywhere(cases);
const ginza = runPeer("ja-ginza", "benches/lib/ginza_parse.py", [write("documents.json", JSON.stringify(documents))]);
const ginzaRate = ginza && countSentences(documents) / ginza.seconds;

const megabytes = (/** @type {number} */ bytes) => `${figure(bytes / 1e6)} MB`;

const rates = cases.slice(1).map(({ label, documents }, index) => {
  const rate = (/** @type {number} */ ms) => (1000 * countSentences(documents)) / ms;
  const show = (/** @type {number} */ ms) => figure(rate(ms)) + (ginza ? ` (${figure(rate(ms) / ginzaRate)}×)` : "");
  return { "": `${label}, sentences a second`, ...byPlace(index + 1, show), GiNZA: ginza && figure(ginzaRate) };
});
printTable(`Text: ${figure(countSentences(documents))} sentences in ${documents.length} documents`, [
  ...rates,
  { "": "First answer, with loading", ...byPlace(0, duration), GiNZA: ginza && duration(1000 * ginza.firstAnswer) },
  { "": "Memory by then", Node: megabytes(nodeMemory[0]), GiNZA: ginza && megabytes(ginza.firstMemory) },
  { "": "Memory at its peak", Node: megabytes(nodeMemory[3]), GiNZA: ginza && megabytes(ginza.memory) },
  ...LARGE_MODEL.map((model) => ({ "": `Memory with \`${model}\` too`, Node: megabytes(nodeMemory[4]) })),
]);

const files = ["pkg", "models"].flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`));
const sizes = files
  .filter((file) => /\.(wasm|bin)$/.test(file))
  .map((file) => ({ File: `\`${file}\``, Gzipped: megabytes(gzipSync(readFileSync(join(ROOT, file))).length) }));
printTable("Downloads", sizes);
