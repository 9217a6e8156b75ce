// Downloads the models and analyses text, away from the thread that draws the page.

import { failure, messageOf } from "../../../js/errors.js";
import init, { load, parse, readTree, zeroAnaphora } from "../../../js/index.js";

/** @import { Predicate, Tree } from "../../../pkg/text.js" */

/** @typedef {Parameters<typeof readTree>[1] | "text"} Format */
/** @typedef {{ text: string, format: Format, model: "anaphora" | "anaphora-paper", longest: number }} Job */
/** @typedef {{ tree: Tree, predicates: Predicate[] }} Analysis */
/** @typedef {{ loaded: number, total: number | null }} Progress */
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

/** @param {Job} job */
async function analyse({ text, format, model, longest }) {
  const needed = format === "text" ? /** @type {const} */ (["parser", model]) : [model];
  const missing = needed.filter((name) => !loaded.has(name));
  if (missing.length > 0) reply({ progress: { loaded: 0, total: null } });
  await Promise.all([loadAll(missing), format === "text" || init()]);
  const given = format === "text" ? undefined : readTree(text, format);
  if ((given?.text ?? text).length > longest) throw failure("too_long", "the text is too long");
  const tree = given ?? parse(text);
  return { tree, predicates: zeroAnaphora(tree, { model, explain: true }) };
}

addEventListener("message", async ({ data }) => {
  try {
    reply({ analysis: await analyse(data) });
  } catch (error) {
    reply({ error: { code: /** @type {{ code?: string }} */ (error).code, message: messageOf(error) } });
  }
});
