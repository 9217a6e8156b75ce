// `init` and `load`. The tests share the package's state, so their order matters.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import init, { Actions, Dialogue, load, ReferenceModel, resolve, understand, zeroAnaphora } from "kosoado";
import { serveOnLoopback } from "../loopback.js";

const MODEL_FILE = new URL("../../models/anaphora-paper.bin", import.meta.url);
const model = readFileSync(MODEL_FILE);
const wasm = readFileSync(new URL("../../pkg/scene_bg.wasm", import.meta.url));
const scene = { objects: [{ id: "a", center: [0, 0] }] };

const asked = [];
const timesAsked = (path) => asked.filter((url) => url === path).length;
const origin = await serveOnLoopback({ after }, ({ url }, response) => {
  asked.push(url);
  if (url === "/page") response.end("\n<!doctype html><title>Not here</title>");
  else if (url === "/wasm") response.writeHead(200, { "content-type": "text/plain" }).end(wasm);
  else if (url === "/half") response.end(model.subarray(0, model.length / 2));
  else if (url === "/gzip") response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(model));
  else if (url === "/cut") response.writeHead(200, { "content-length": 99 }).write("kosoado", () => response.destroy());
  else if (url === "/huge") response.writeHead(200, { "content-length": 2 ** 30 }).write(model);
  else if (["/model", "/node_modules/kosoado/models/a.bin"].includes(url) || (url === "/flaky" && timesAsked(url) > 1))
    response.end(model);
  else response.writeHead(404).end();
});
const at = (path) => origin + path;

test("a call that comes too early says what to wait for", () => {
  const tooEarly = { name: "Error", code: "not_initialized", message: /await init\(\)/ };
  assert.throws(() => resolve("それ", scene), tooEarly);
  assert.throws(() => new Dialogue(scene), tooEarly);
  assert.throws(() => ReferenceModel.fromBytes(model), tooEarly);
  assert.throws(() => understand("それ", scene), tooEarly);
  assert.throws(() => Actions.fromLexicon(""), { code: "model_not_loaded", message: /await load\("understand"\)/ });
  assert.throws(() => zeroAnaphora({}), { code: "model_not_loaded", message: /await load\("anaphora"\)/ });
});

test("init names the cause of a failure, and then works", async () => {
  await assert.rejects(init(at("/missing")), { code: "fetch_failed", message: /missing: HTTP 404/ });
  await assert.rejects(init(at("/page")), { code: "init_failed", message: /HTML page/ });
  await assert.rejects(init(wasm.subarray(0, 1000)), { code: "init_failed" });
  await assert.rejects(init(7), { code: "invalid_argument" });
  await assert.rejects(init(at("/huge")), { code: "limit_exceeded" });
  const bad = assert.rejects(init(at("/page")), { code: "init_failed" });
  await Promise.all([bad, init(at("/wasm")), init(at("/wasm")), init()]);
  assert.equal(timesAsked("/wasm"), 1);
  assert.deepEqual(resolve("それ", scene).ids, ["a"]);
  assert.ok(new Dialogue(scene) instanceof Dialogue);
});

test("load names the cause of a failure", async () => {
  await assert.rejects(load("toString"), {
    code: "invalid_argument",
    message: /anaphora, anaphora-paper, parser, anaphora-large/,
  });
  await assert.rejects(load("parser", {}), { code: "invalid_argument", message: /source/ });
  await assert.rejects(load("parser", null, { onProgress: 1 }), { code: "invalid_argument", message: /onProgress/ });
  await assert.rejects(load("parser", "no-such-file.bin"), { code: "fetch_failed", message: /no-such-file/ });
  await assert.rejects(load("parser", model), { code: "invalid_model" });
  await assert.rejects(load("anaphora-paper", at("/page")), { code: "invalid_model", message: /HTML page/ });
  await assert.rejects(load("anaphora-paper", at("/half")), { code: "invalid_model", message: /truncated/ });
  await assert.rejects(load("anaphora-paper", at("/huge")), { code: "limit_exceeded" });
  await assert.rejects(load("anaphora-paper", at("/cut")), { code: "fetch_failed", message: /cannot fetch .*cut/ });
});

test("a download and a model's bytes have the same limit", async () => {
  for (const source of [at("/huge"), new Uint8Array(2 ** 28 + 1)]) {
    await assert.rejects(load("anaphora-paper", source), { code: "limit_exceeded", message: /limit of 268435456$/ });
  }
});

test("of concurrent calls, only those with a bad source fail", async () => {
  const codeOf = (source) => load("anaphora", source).catch(({ code }) => code);
  const outcomes = (...sources) => Promise.all(sources.map(codeOf));
  const [missing, before] = [at("/missing"), timesAsked("/missing")];
  assert.deepEqual(await outcomes(missing, missing, undefined), ["fetch_failed", "fetch_failed", undefined]);
  assert.equal(timesAsked("/missing"), before + 1);
  assert.deepEqual(zeroAnaphora({ text: "", sentences: [] }), []);
  // Now with a model that is already loaded.
  assert.deepEqual(await outcomes(at("/half"), undefined, 7, undefined, model), [
    "invalid_model",
    undefined,
    "invalid_argument",
    undefined,
    undefined,
  ]);
});

test("load tries again after a failure", async () => {
  await assert.rejects(load("anaphora-paper", at("/flaky")), { code: "fetch_failed", message: /HTTP 404/ });
  await load("anaphora-paper", at("/flaky"));
});

test("calls share one download, and each hears of its progress", async () => {
  const heard = [[], []];
  await Promise.all(heard.map((list) => load("anaphora-paper", at("/model"), { onProgress: (it) => list.push(it) })));
  await load("anaphora-paper", new URL(at("/model")));
  assert.equal(timesAsked("/model"), 1);
  assert.deepEqual(heard[0], heard[1]);
  assert.deepEqual(heard[0].at(-1), { loaded: model.length, total: model.length });
  assert.ok(heard[0].every(({ loaded }, index, all) => index === 0 || loaded >= all[index - 1].loaded));
});

test("a failed replacement leaves the loaded model as the one that calls share", async () => {
  await load("anaphora-paper", at("/model"));
  const before = timesAsked("/model");
  await assert.rejects(load("anaphora-paper", at("/half")), { code: "invalid_model" });
  await load("anaphora-paper", at("/model"));
  assert.equal(timesAsked("/model"), before);
});

test("a model loads from each kind of source", async () => {
  const padded = new Uint8Array([0, ...model]);
  for (const source of [
    at("/gzip"),
    at("/node_modules/.vite/models/a.bin"),
    MODEL_FILE,
    fileURLToPath(MODEL_FILE),
    padded.subarray(1),
    padded.buffer.slice(1),
  ]) {
    await assert.doesNotReject(load("anaphora-paper", source));
  }
});
