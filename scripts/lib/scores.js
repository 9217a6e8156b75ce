// Scores the shipped models on the dev splits, and compares the figures with tests/scores.json.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, outputOf, ROOT } from "./shell.js";

/** The corpora are not part of the repository. */
const SHARED = join(ROOT, "../shared");
const CORPORA = ["kwdlc", "wac", "jcre3"];
const EXPECTED = "tests/scores.json";

/** In points. Processors round differently, which can turn a close answer. One tangram case weighs more than this. */
const TOLERANCE = 0.2;

/** The headings of `kosoado eval parser`. */
const PARSER_COLUMNS = { words: 0, bunsetsu: 4, heads: 5 };

/** @typedef {Record<string, number>} Scores In percent, by name. */

/**
 * What `kosoado eval` prints for one corpus.
 * @param {string} kind
 * @param {string} corpus
 * @param {string[]} options
 */
function evaluate(kind, corpus, ...options) {
  const args = ["eval", kind, join(SHARED, "anaphora", corpus, "dev"), ...options];
  const printed = outputOf(join(ROOT, "target/release/kosoado"), args);
  return printed ?? fail(`\`kosoado ${args.join(" ")}\` failed; \`npm test rust\` builds the command`);
}

/** @param {string} corpus */
function scoreTextModels(corpus) {
  /** @type {Scores} */
  const scores = {};
  const row = evaluate("parser", corpus).split("\n")[1].trim().split(/ +/);
  for (const [name, column] of Object.entries(PARSER_COLUMNS)) scores[`parser, ${corpus}, ${name}`] = +row[column];
  for (const [model, input] of [
    ["anaphora", "knp"],
    ["anaphora", "text"],
    ["anaphora-paper", "knp"],
    ["anaphora-large", "knp"],
  ]) {
    const counts = JSON.parse(evaluate("anaphora", corpus, "--model", model, "--input", input, "--json"));
    scores[`${model}, ${corpus}, zero F from ${input}`] = counts.all.zero.F;
  }
  return scores;
}

/** The built-in resolver, in the committed package. */
async function scoreTangramCases() {
  const { default: init, resolve } = await import("../../js/index.js");
  await init();
  const lines = readFileSync(join(SHARED, "tangram/cases.jsonl"), "utf8").trim().split("\n");
  let right = 0;
  for (const line of lines) {
    const { text, scene, ids, either } = JSON.parse(line);
    const answer = resolve(text, scene).ids;
    if (answer.length === (either ? 1 : ids.length) && answer.every((id) => ids.includes(id))) right += 1;
  }
  return { "resolve, tangram cases": (100 * right) / lines.length };
}

/**
 * A line for each figure that dropped, or that only one side has.
 * @param {Scores} expected
 * @param {Scores} measured
 */
export function findDrops(expected, measured) {
  const names = Object.keys({ ...expected, ...measured });
  const holds = (/** @type {string} */ name) => measured[name] >= expected[name] - TOLERANCE;
  return names.filter((name) => !holds(name)).map((name) => `${name}: ${measured[name]}, expected ${expected[name]}`);
}

/** Ends the script if a model has become worse. */
export async function checkScores() {
  if (!existsSync(SHARED)) return console.log("Skipped: the corpora are not in ../shared.");
  /** @type {Scores} */
  const measured = Object.assign(await scoreTangramCases(), ...CORPORA.map(scoreTextModels));
  for (const [name, score] of Object.entries(measured)) measured[name] = Math.round(score * 100) / 100;
  // In the form of the file, to be copied there after a gain.
  console.log(JSON.stringify(measured, null, 2));
  const drops = findDrops(JSON.parse(readFileSync(join(ROOT, EXPECTED), "utf8")), measured);
  if (drops.length > 0) fail(`these figures do not reach ${EXPECTED}:\n${drops.join("\n")}`);
}
