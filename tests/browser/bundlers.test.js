// The packed package under Vite and webpack, with no settings made for it.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as vite from "vite";
import webpack from "webpack";
import { serveSite } from "../../scripts/lib/site.js";
import { createProject, pack, writeFiles } from "../project.js";
import { browserTest } from "./harness.js";
import {
  EVERYTHING,
  EVERYTHINGS_RESULT,
  html,
  LARGE,
  RESOLVE,
  resultOf,
  UNDERSTAND,
  UNDERSTANDS_RESULT,
  WORKER,
} from "./package-pages.js";

/** The wasm files and the packaged models, once each. */
const MAX_BUILD_BYTES = 22e6;
const PAGES = ["resolve", "everything", "understand", "large"];

const project = createProject("bundled", pack().path, {
  "resolve.html": html("./resolve.js"),
  "resolve.js": RESOLVE,
  "everything.html": html("./everything.js"),
  "everything.js": EVERYTHING,
  "understand.html": html("./understand.js"),
  "understand.js": UNDERSTAND,
  "large.html": html("./large.js"),
  "large.js": LARGE,
  "worker.js": WORKER,
});

async function checkPages({ open, requests }, url) {
  assert.deepEqual(await resultOf(await open(`${url}resolve.html`)), ["right"]);
  assert.equal(requests.filter((request) => /\.(wasm|bin)\b/.test(request)).length, 1);
  assert.deepEqual(await resultOf(await open(`${url}everything.html`)), EVERYTHINGS_RESULT);
  assert.deepEqual(await resultOf(await open(`${url}understand.html`)), UNDERSTANDS_RESULT);
  assert.match(await resultOf(await open(`${url}large.html`)), /^anaphora-large model: the file is truncated/);
}

/** Builds once into the folder `name`, and tries that under the sub-path /sub/`name`/. */
function testBuild(name, build) {
  const output = join(project, name);
  let built;
  browserTest(`a ${name} build runs under a sub-path`, async (context) => {
    built ??= build(output);
    await built;
    const sizes = readdirSync(output, { recursive: true }).map((file) => statSync(join(output, file)).size);
    const bytes = sizes.reduce((sum, size) => sum + size);
    assert.ok(bytes < MAX_BUILD_BYTES, `${bytes} bytes`);
    const site = await serveSite({ root: project, folders: [name], base: "/sub/" });
    context.t.after(site.close);
    await checkPages(context, `${site.url}${name}/`);
  });
}

browserTest("Vite's development server runs it", async (context) => {
  context.allow(/\[vite\] connect/);
  const server = await vite.createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.t.after(() => server.close());
  await server.listen();
  await checkPages(context, server.resolvedUrls.local[0]);
});

testBuild("vite", async (outDir) => {
  const warnings = [];
  const warn = (message) => warnings.push(message);
  const customLogger = { ...vite.createLogger("error"), warn, warnOnce: warn };
  const input = PAGES.map((page) => join(project, `${page}.html`));
  // Its report of slow plugins says only that the machine is busy.
  await vite.build({
    root: project,
    base: "/sub/vite/",
    customLogger,
    logLevel: "warn",
    build: { outDir, rolldownOptions: { input, checks: { bundlerTimings: false } } },
  });
  assert.deepEqual(warnings, []);
});

testBuild("webpack", async (path) => {
  const entry = Object.fromEntries(PAGES.map((page) => [page, `./${page}.js`]));
  // Its hint about files over 244 KiB is true of any wasm file here.
  const stats = await promisify(webpack)({
    mode: "production",
    context: project,
    entry,
    output: { path },
    performance: false,
  });
  assert.equal(stats.toString("errors-warnings"), "webpack compiled successfully");
  // A classic script, as webpack's own HTML plugin writes it.
  const pageOf = (page) => html(`${page}.js`).replace('type="module"', "defer");
  writeFiles(path, Object.fromEntries(PAGES.map((page) => [`${page}.html`, pageOf(page)])));
});
