// Downloads the models and analyses text, away from the thread that draws the page.

import { failure, messageOf } from "../../../js/errors.js";
import init, {
  coreference,
  fillOmissions,
  load,
  parse,
  readTree,
  treeFormat,
  zeroAnaphora,
} from "../../../js/index.js";

/** @import { Progress } from "../../../js/index.js" */
/** @import { Tree } from "../../../pkg/scene.js" */
/** @import { Insertion, Link, Predicate, Replacement } from "../../../pkg/text.js" */

/**
 * @typedef {object} Job
 * @property {string} text
 * @property {"anaphora" | "anaphora-large" | "anaphora-paper"} model
 * @property {number} longest
 * @property {{ all: boolean, pronouns: boolean, brackets: boolean }} options
 */

/** @typedef {{ tree: Tree, predicates: Predicate[], links: Link[] }} Answers */
/** @typedef {Answers & { insertions: Insertion[], replacements: Replacement[], filled: string }} Analysis */
/** @typedef {{ code?: string, message: string }} Failure */
/** @typedef {{ progress: Progress | null } | { analysis: Analysis } | { error: Failure }} Reply `null` ends progress. */

/**
 * The last answers, since a change of options needs no new ones.
 * @type {{ text: string, model: string, answers: Answers } | undefined}
 */
let latest;

/** The names of the models that are ready. */
const loaded = new Set();

/** @param {Reply} message */
const reply = (message) => postMessage(message);

/** @param {Parameters<typeof load>[0][]} names */
function loadAll(names) {
  /** @type {Map<string, Progress>} */
  const downloads = new Map();
  const report = () => {
    const all = [...downloads.values()];
    const sum = (/** @type {keyof Progress} */ key) => all.reduce((bytes, one) => bytes + (one[key] ?? 0), 0);
    const isTotalKnown = all.length === names.length && all.every(({ total }) => total !== null);
    reply({ progress: { loaded: sum("loaded"), total: isTotalKnown ? sum("total") : null } });
  };
  if (names.length > 0) report();
  return Promise.all(
    names.map(async (name) => {
      const onProgress = (/** @type {Progress} */ progress) => {
        downloads.set(name, progress);
        report();
      };
      await load(name, undefined, { onProgress });
      loaded.add(name);
    }),
  );
}

/**
 * A file that did not come whole is refused in many ways, and a visitor can only try again.
 * @param {unknown} error
 * @returns {never}
 */
function downloadFailed(error) {
  throw failure("download_failed", messageOf(error));
}

/**
 * @param {Job} job
 * @returns {Promise<Answers>}
 */
async function resolve({ text, model, longest }) {
  await init().catch(downloadFailed);
  const format = treeFormat(text);
  const given = format ? readTree(text, format) : undefined;
  if ((given?.text ?? text).length > longest) throw failure("too_long", "the text is too long");
  // The paper's model has no coreference.
  const linker = model === "anaphora-paper" ? "anaphora" : model;
  const needed = new Set(/** @type {const} */ ([model, linker, given ? model : "parser"]));
  await loadAll([...needed].filter((name) => !loaded.has(name))).catch(downloadFailed);
  reply({ progress: null });
  const tree = given ?? parse(text);
  return {
    tree,
    predicates: zeroAnaphora(tree, { model, explain: true }),
    links: coreference(tree, { model: linker }),
  };
}

/**
 * @param {Job} job
 * @returns {Promise<Analysis>}
 */
async function analyse(job) {
  const { text, model, options } = job;
  if (latest?.text !== text || latest.model !== model) latest = { text, model, answers: await resolve(job) };
  const { tree, predicates, links } = latest.answers;
  const fill = (/** @type {boolean} */ replaces) =>
    fillOmissions(tree, predicates, { ...options, pronouns: replaces ? links : undefined });
  // The page shows who each pronoun is, whether or not it is replaced.
  const { insertions, replacements } = fill(true);
  return { tree, predicates, links, insertions, replacements, filled: fill(options.pronouns).text };
}

addEventListener("message", async ({ data }) => {
  try {
    reply({ analysis: await analyse(data) });
  } catch (error) {
    reply({ error: { code: /** @type {{ code?: string }} */ (error).code, message: messageOf(error) } });
  }
});
