// The package on a page of its user's, with no bundler.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { browserTest } from "./harness.js";

// A ceiling against growth. The goal of 300,000 is not met yet.
const MAX_SCENE_DOWNLOAD = 330_000;

const RESOLVE = `
import init, { resolve } from "./js/index.js";
const objects = [{ id: "left", center: [0, 0] }, { id: "right", center: [100, 0] }];
const report = (result) => (globalThis.document ? (globalThis.result = result) : postMessage(result));
init().then(() => report(resolve("右のやつ", { objects }).ids), ({ code, message }) => report({ code, message }));
`;
const ANALYSE = `
import { load, parse, zeroAnaphora } from "./js/index.js";
let progress;
await Promise.all([load("anaphora", undefined, { onProgress: (latest) => (progress = latest) }), load("parser")]);
const { antecedent } = zeroAnaphora(parse("太郎は駅に着いた。すぐに切符を買った。")).at(-1).arguments[0];
postMessage([antecedent.text, progress.loaded === progress.total]);
`;
const inWorker = (script) =>
  `new Worker("${script}", { type: "module" }).onmessage = ({ data }) => (window.result = data);`;

/** Opens a page that runs `main`, beside the package's files. Returns its result and what it downloaded of those. */
async function runPage({ open, site, t }, main, headers = {}) {
  const scripts = { "/main.js": main, "/resolve.js": RESOLVE, "/analyse.js": ANALYSE };
  const downloads = new Map();
  const server = createServer(async ({ url }, response) => {
    const send = (type, body, status = 200) =>
      response.writeHead(status, { "content-type": type, ...headers }).end(body);
    if (url === "/")
      return send(
        "text/html",
        '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
      );
    if (url in scripts) return send("text/javascript", scripts[url]);
    const file = await fetch(site + url.slice(1));
    downloads.set(url, Buffer.from(await file.arrayBuffer()));
    // Many hosts do not know the type of a wasm file.
    send(url.endsWith(".js") ? "text/javascript" : "application/octet-stream", downloads.get(url), file.status);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const page = await open(`http://127.0.0.1:${server.address().port}/`);
  return { result: await (await page.waitForFunction("window.result")).jsonValue(), downloads };
}

browserTest("a page that only resolves downloads little, and no model", async (context) => {
  const { result, downloads } = await runPage(context, RESOLVE);
  assert.deepEqual(result, ["right"]);
  assert.deepEqual(
    [...downloads.keys()].filter((url) => !url.endsWith(".js")),
    ["/pkg/scene_bg.wasm"],
  );
  const bytes = [...downloads.values()].reduce((sum, body) => sum + gzipSync(body).length, 0);
  assert.ok(bytes <= MAX_SCENE_DOWNLOAD, `${bytes} bytes gzipped`);
});

browserTest("both halves run in a Worker", async (context) => {
  assert.deepEqual((await runPage(context, inWorker("resolve.js"))).result, ["right"]);
  assert.deepEqual((await runPage(context, inWorker("analyse.js"))).result, ["太郎", true]);
});

browserTest("a Content-Security-Policy that blocks wasm is named", async (context) => {
  context.allow(/Content.Security.Policy/);
  const policy = (sources) => ({ "content-security-policy": `script-src ${sources}` });
  const { result } = await runPage(context, RESOLVE, policy("'self'"));
  assert.equal(result.code, "init_failed");
  assert.match(result.message, /'wasm-unsafe-eval'/);
  assert.deepEqual((await runPage(context, RESOLVE, policy("'self' 'wasm-unsafe-eval'"))).result, ["right"]);
});
