// anaphora-large from the npm package, which leaves its file out.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createProject, pack } from "../project.js";
import { browserTest } from "./harness.js";
import { html, importMap, resultOf } from "./package-pages.js";

const MODEL = readFileSync(new URL("../../models/anaphora-large.bin", import.meta.url));

const project = createProject("large", pack().path, {
  "page.html": html("page.js", importMap("/node_modules/kosoado")),
  "page.js": `
import { load, parse, zeroAnaphora } from "kosoado";
const heard = [];
const source = new URLSearchParams(location.search).get("source") ?? undefined;
try {
  await load("parser");
  await load("anaphora-large", source, { onProgress: ({ loaded }) => heard.push(loaded) });
  const found = zeroAnaphora(parse("太郎は本を買った。家に帰った。"), { model: "anaphora-large" });
  window.result = { subject: found.at(-1).arguments[0].antecedent.text, heard };
} catch ({ code, message }) {
  window.result = { code, message };
}`,
});

browserTest("the large model is downloaded once, and again when it changes", async ({ open, allow, serve }) => {
  const model = { version: '"1"', downloads: 0 };
  const origin = await serve(({ url, method }, response) => {
    const file = join(project, url.split("?")[0]);
    response.setHeader("cache-control", "no-store");
    if (url === "/large.bin" && model.isDown) response.writeHead(503).end();
    else if (url === "/large.bin") {
      model.downloads += method === "GET";
      response.writeHead(200, { etag: model.version, "content-length": MODEL.length }).end(MODEL);
    } else if (existsSync(file)) {
      response.writeHead(200, { "content-type": file.endsWith(".html") ? "text/html" : "text/javascript" });
      response.end(readFileSync(file));
    } else response.writeHead(404).end();
  });
  const address = `${origin}/page.html`;

  allow(/404|503/);
  const page = await open(address);
  const { code, message } = await resultOf(page);
  assert.equal(code, "fetch_failed");
  assert.match(message, /npm package leaves this model out: copy models\/anaphora-large.bin/);

  const visit = async () => {
    await page.goto(`${address}?source=large.bin`);
    const { subject, heard } = await resultOf(page);
    assert.deepEqual([subject, heard.at(-1)], ["太郎", MODEL.length]);
    return heard;
  };
  assert.ok((await visit())[0] < MODEL.length);
  await visit();
  await page.goto(`${address}?source=page.html`);
  assert.equal((await resultOf(page)).code, "invalid_model");
  model.isDown = true;
  await visit();
  model.isDown = false;
  assert.equal(model.downloads, 1);
  model.version = '"2"';
  await visit();
  assert.equal(model.downloads, 2);
});
