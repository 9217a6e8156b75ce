// The manual's examples that need a page.
import assert from "node:assert/strict";
import { PAGES, programOf } from "../manual.js";
import { browserTest } from "./harness.js";
import { resultOf } from "./package-pages.js";

for (const { path, blocks } of PAGES) {
  for (const [index, block] of blocks.entries()) {
    if (block.kind !== "js page") continue;
    browserTest(`a page's example in ${path} gives what it says`, async ({ open, site }) => {
      const body = blocks[index - 1]?.kind === "html" ? blocks[index - 1].code : "";
      const program = programOf([block], "(claims) => (window.result = claims)").replace(
        /import\("kosoado(?:\/(\w+))?"\)/g,
        (_, entry) => `import("${site}js/${entry ?? "index"}.js")`,
      );
      const page = await open("www/example.html");
      await page.setContent(
        `<base href="${site}"><link rel="icon" href="data:,">${body}<script type="module">${program}</script>`,
      );
      for (const [line, value, claimed] of await resultOf(page)) assert.deepEqual(value, claimed, line);
    });
  }
}
