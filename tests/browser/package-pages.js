// The sources of a user's pages, for each way of installing the package. Each leaves its answer in `window.result`.

export const html = (script, head = "") =>
  `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${head}<script type="module" src="${script}"></script>`;

/** For the package in `folder`. */
export function importMap(folder) {
  const files = { kosoado: "index", "kosoado/dom": "dom", "kosoado/tangram": "tangram" };
  const imports = Object.fromEntries(Object.entries(files).map(([name, file]) => [name, `${folder}/js/${file}.js`]));
  return `<script type="importmap">${JSON.stringify({ imports })}</script>`;
}

export const resultOf = async (page) => (await page.waitForFunction("window.result")).jsonValue();

export const RESOLVE = `
import init, { resolve } from "kosoado";
const objects = [{ id: "left", center: [0, 0] }, { id: "right", center: [100, 0] }];
Promise.all([init(), init()]).then(
  () => (window.result = resolve("右のやつ", { objects }).ids),
  ({ code, message }) => (window.result = { code, message }),
);`;

/** Uses all three entries on the page, and both halves in a Worker. */
export const EVERYTHING = `
import init, { resolve } from "kosoado";
import { PageDialogue } from "kosoado/dom";
import { scatter } from "kosoado/tangram";
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
const fromWorker = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
document.body.innerHTML = "<button>保存</button><button>削除</button>";
init().then(async () => {
  const [button] = new PageDialogue("button").resolve("右のボタン").elements;
  window.result = [resolve("正方形", { objects: scatter(1) }).ids[0], button.textContent, await fromWorker];
}).catch((error) => (window.result = error.message));`;

export const WORKER = `
import init, { load, parse, resolve, understand, zeroAnaphora } from "kosoado";
let progress;
Promise.all([init(), load("anaphora", undefined, { onProgress: (latest) => (progress = latest) }), load("parser")]).then(() => {
  const { antecedent } = zeroAnaphora(parse("太郎は駅に着いた。すぐに切符を買った。")).at(-1).arguments[0];
  const { ids } = resolve("それ", { objects: [{ id: "only", center: [0, 0] }] });
  const [washing] = understand("それを洗いました。", { objects: [{ id: "only", center: [0, 0] }] });
  postMessage([antecedent.text, progress.loaded === progress.total, ids[0], washing.arguments.at(-1).ids[0]]);
}).catch((error) => postMessage(error.message));`;

export const EVERYTHINGS_RESULT = ["6", "削除", ["太郎", true, "only", "only"]];

/** In a browser, `init` alone does not bring `understand`. */
export const UNDERSTAND = `
import init, { Actions, Conversation, load, understand } from "kosoado";
import { PageDialogue } from "kosoado/dom";
document.body.innerHTML = "<button>保存</button><button>印刷</button>";
init().then(async () => {
  const tooEarly = await (async () => understand("押して", { objects: [] }))().catch(({ code }) => code);
  await load("understand");
  const page = new PageDialogue("button", { actions: Actions.fromLexicon("action press object: 押す") });
  const [{ action, arguments: [{ elements }] }] = page.understand("右のボタンを押して");
  const conversation = new Conversation(page);
  const question = conversation.hear("ボタンを押して");
  const [{ ids }] = conversation.choose(page.idsOf([document.querySelector("button")])).clauses[0].arguments;
  window.result = [tooEarly, action, elements[0].textContent, question.kind, page.elementsOf(ids)[0].textContent];
}).catch((error) => (window.result = error.message));`;

export const UNDERSTANDS_RESULT = ["model_not_loaded", "press", "印刷", "which", "保存"];

/** The text's wasm starts, as only it can name this cause. */
export const LARGE = `
import { load } from "kosoado";
load("anaphora-large", new TextEncoder().encode("kosoado anaphora-large 1\\n")).catch(({ message }) => (window.result = message));`;
