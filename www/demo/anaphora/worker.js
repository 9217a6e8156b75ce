// Downloads the models and analyses text, away from the thread that draws the page.

import { failure, messageOf } from "../../../js/errors.js";
import init, { fillOmissions, load, parse, readTree, treeFormat, zeroAnaphora } from "../../../js/index.js";

/** @import { Progress } from "../../../js/index.js" */
/** @import { Tree } from "../../../pkg/scene.js" */
/** @import { Insertion, Predicate } from "../../../pkg/text.js" */

/** @typedef {{ text: string, model: "anaphora" | "anaphora-large" | "anaphora-paper", longest: number }} Job */
/** @typedef {{ tree: Tree, predicates: Predicate[], insertions: Insertion[] }} Analysis */
/** @typedef {{ progress: Progress } | { analysis: Analysis } | { error: { code?: string, message: string } }} Reply */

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
 * @param {Job} job
 * @returns {Promise<Analysis>}
 */
async function analyse({ text, model, longest }) {
  await init();
  const format = treeFormat(text);
  const given = format ? readTree(text, format) : undefined;
  if ((given?.text ?? text).length > longest) throw failure("too_long", "the text is too long");
  const needed = given ? [model] : /** @type {const} */ (["parser", model]);
  await loadAll(needed.filter((name) => !loaded.has(name)));
  const tree = given ?? parse(text);
  const predicates = zeroAnaphora(tree, { model, explain: true });
  return { tree, predicates, insertions: fillOmissions(tree, predicates).insertions };
}

addEventListener("message", async ({ data }) => {
  try {
    reply({ analysis: await analyse(data) });
  } catch (error) {
    reply({ error: { code: /** @type {{ code?: string }} */ (error).code, message: messageOf(error) } });
  }
});
