// The packed package on a page of its user's, with no bundler.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createProject, pack } from "../project.js";
import { browserTest } from "./harness.js";
import {
  EVERYTHING,
  EVERYTHINGS_RESULT,
  html,
  importMap,
  RESOLVE,
  resultOf,
  UNDERSTAND,
  UNDERSTANDS_RESULT,
  WORKER,
} from "./package-pages.js";

const MAX_RESOLVE_DOWNLOAD = 350_000;
/** The page misses that limit, as docs/speed.md explains. It must not grow further meanwhile. */
const KNOWN_RESOLVE_DOWNLOAD = 395_000;

const FOLDER = "/node_modules/kosoado";
const withImportMap = (script) => html(script, importMap(FOLDER));
/** An import map does not reach into a Worker, and a Content-Security-Policy blocks an inline one. */
const byPath = (script) => script.replace('"kosoado"', `"${FOLDER}/js/index.js"`);

const FAILURES = `
import init, { load } from "kosoado";
const failureOf = (call) => call.then(() => "none", ({ code, message }) => code + ": " + message);
window.result = [
  await failureOf(init("missing.wasm")),
  await failureOf(load("parser", "missing.bin")),
  await failureOf(load("parser", "truncated.bin")),
  await failureOf(Promise.all([init(), load("parser")])),
];`;

const project = createProject("plain", pack().path, {
  "resolve.html": withImportMap("resolve.js"),
  "resolve.js": RESOLVE,
  "everything.html": withImportMap("everything.js"),
  "everything.js": EVERYTHING,
  "understand.html": withImportMap("understand.js"),
  "understand.js": UNDERSTAND,
  "worker.js": byPath(WORKER),
  "failures.html": withImportMap("failures.js"),
  "failures.js": FAILURES,
  "strict.html": html("strict.js"),
  "strict.js": byPath(RESOLVE),
});

function contentOf(url) {
  if (url === "/truncated.bin") return contentOf(`${FOLDER}/models/parser.bin`).subarray(0, 100_000);
  // As the host of a single-page application answers.
  return readFileSync(join(project, existsSync(join(project, url)) ? url : "resolve.html"));
}

/** Opens a page of the project. Returns its result and all that it downloaded. */
async function runPage({ open, serve }, name, headers = {}) {
  const downloads = new Map();
  const origin = await serve(({ url }, response) => {
    downloads.set(url, contentOf(url));
    // Many hosts do not know the type of a wasm file.
    const type = { html: "text/html", js: "text/javascript" }[url.split(".").at(-1)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-length": downloads.get(url).length, ...headers });
    response.end(downloads.get(url));
  });
  return { result: await resultOf(await open(`${origin}/${name}.html`)), downloads };
}

browserTest("a page that only resolves downloads little, and no model", async (context) => {
  const { result, downloads } = await runPage(context, "resolve");
  assert.deepEqual(result, ["right"]);
  assert.deepEqual(
    [...downloads.keys()].filter((url) => !/\.(js|html)$/.test(url)),
    [`${FOLDER}/pkg/scene_bg.wasm`],
  );
  const bytes = [...downloads.values()].reduce((sum, body) => sum + gzipSync(body).length, 0);
  context.t.diagnostic(`${bytes} bytes gzipped`);
  assert.ok(bytes <= KNOWN_RESOLVE_DOWNLOAD, `${bytes} bytes gzipped`);
  await context.t.test("it is within the limit", { todo: "a known miss" }, () => {
    assert.ok(bytes <= MAX_RESOLVE_DOWNLOAD, `${bytes} bytes gzipped`);
  });
});

browserTest("every entry runs on a page, and both halves in a Worker", async (context) => {
  assert.deepEqual((await runPage(context, "everything")).result, EVERYTHINGS_RESULT);
});

browserTest("`understand` is loaded on request, needs no model, and gives elements", async (context) => {
  const { result, downloads } = await runPage(context, "understand");
  assert.deepEqual(result, UNDERSTANDS_RESULT);
  assert.deepEqual(
    [...downloads.keys()].filter((url) => !/\.(js|html)$/.test(url)),
    [`${FOLDER}/pkg/scene_bg.wasm`, `${FOLDER}/pkg/understand_bg.wasm`],
  );
});

browserTest("an HTML reply and a truncated model are named, and the next call works", async (context) => {
  const { result } = await runPage(context, "failures");
  const causes = [/^init_failed: .*HTML page/, /^invalid_model: .*HTML page/, /^invalid_model: .*truncated/, /^none$/];
  for (const [index, cause] of causes.entries()) assert.match(result[index], cause);
});

browserTest("a Content-Security-Policy that blocks wasm is named", async (context) => {
  context.allow(/Content.Security.Policy/);
  const under = async (policy) => (await runPage(context, "strict", { "content-security-policy": policy })).result;
  const [compiling, fetching] = [
    await under("script-src 'self'"),
    await under("script-src 'self' 'wasm-unsafe-eval'; connect-src 'none'"),
  ];
  assert.deepEqual([compiling.code, fetching.code], ["init_failed", "fetch_failed"]);
  assert.match(compiling.message, /Content-Security-Policy.*'wasm-unsafe-eval'/);
  assert.match(fetching.message, /Content-Security-Policy.*connect-src/);
  assert.deepEqual(await under("script-src 'self' 'wasm-unsafe-eval'"), ["right"]);
});
