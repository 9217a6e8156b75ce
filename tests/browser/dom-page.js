// A user's static page, with no bundler or import map, for the tests of `kosoado/dom`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/shell.js";

const HEAD = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script type="module">
import * as dom from "/js/dom.js";
import init, { resolve } from "/js/index.js";
await init();
Object.assign(window, dom, { resolve, $: (selector) => document.querySelector(selector) });
</script>`;

/** Opens a page that has `body`. The entry's exports, `resolve` and `$` are its globals. */
export async function openBody({ open, serve }, body) {
  const origin = await serve(({ url }, response) => {
    response.setHeader("content-type", url === "/" ? "text/html" : "text/javascript");
    response.end(url === "/" ? HEAD + body : readFileSync(join(ROOT, url)));
  });
  const page = await open(`${origin}/`);
  await page.waitForFunction("window.PageDialogue");
  return page;
}
