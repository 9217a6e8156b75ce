// One case through the package, in a process of its own. Prints its outcome and what it cost.
import init, * as kosoado from "../../js/index.js";
import startScene from "../../pkg/scene.js";
import startText from "../../pkg/text.js";
import { OVER, UNDER } from "./cases.js";

const input = { ...UNDER, ...OVER }[process.argv[2]]();
await init();
if (!("scene" in input)) await Promise.all([kosoado.load("parser"), kosoado.load("anaphora")]);

/** @param {ReturnType<typeof kosoado.parse>} tree */
const analyse = (tree) => kosoado.fillOmissions(tree, kosoado.zeroAnaphora(tree));

async function call() {
  if ("model" in input) return kosoado.load("parser", input.model);
  if ("text" in input) return analyse(kosoado.parse(input.text));
  if ("file" in input) return analyse(kosoado.readTree(input.file));
  if ("ids" in input) return kosoado.describe(input.ids, input.scene);
  if ("utterance" in input) return kosoado.findExpressions(input.utterance, input.scene);
  const model = input.lexicon ? kosoado.ReferenceModel.fromLexicon(input.lexicon) : undefined;
  return kosoado.resolve(input.expr, input.scene, { model });
}

const before = process.cpuUsage();
const outcome = await call().then(
  () => "ok",
  (error) => error.code ?? String(error),
);
const { user, system } = process.cpuUsage(before);
// A module that has started returns its exports.
const starts = "scene" in input ? [startScene] : [startScene, startText];
const modules = await Promise.all(starts.map((start) => start({ module_or_path: "" })));
const bytes = modules.reduce((sum, { memory }) => sum + memory.buffer.byteLength, 0);
console.log(JSON.stringify({ outcome, seconds: (user + system) / 1e6, megabytes: bytes / 1e6 }));
