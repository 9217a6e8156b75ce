import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { after, test } from "node:test";
import { serveSite } from "../../scripts/lib/site.js";

const site = await serveSite({ base: "/demo/" });
after(site.close);

// Not `fetch`, which would tidy the path.
async function head(path) {
  const [response] = await once(get(site.url, { path }), "response");
  return response.resume();
}

test("serves the site with its media types", async () => {
  assert.match((await head("/demo/")).headers["content-type"], /text\/html/);
  assert.equal((await head("/demo/pkg/scene_bg.wasm")).headers["content-type"], "application/wasm");
  assert.equal((await head("/demo/www/annotate?lang=ja")).headers.location, "/demo/www/annotate/?lang=ja");
});

test("serves nothing else from the folder", async () => {
  for (const path of ["Cargo.toml", ".git/config", "js/../Cargo.toml", "js/..%2fCargo.toml", "js/%", "js/%00"]) {
    assert.equal((await head(`/demo/${path}`)).statusCode, 404, path);
  }
});
