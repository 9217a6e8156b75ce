// The manual's examples that need a page.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/shell.js";
import { serveSite } from "../../scripts/lib/site.js";
import { PAGES, programOf } from "../manual.js";
import { scratch, writeFiles } from "../project.js";
import { browserTest } from "./harness.js";
import { html, importMap, resultOf } from "./package-pages.js";

const FOLDERS = ["js", "models", "pkg", "www"];
for (const folder of FOLDERS) symlinkSync(join(ROOT, folder), join(scratch, folder));

for (const { path, blocks } of PAGES) {
  for (const [index, block] of blocks.entries()) {
    if (block.kind !== "js page") continue;
    browserTest(`a page's example in ${path} gives what it says`, async ({ open, t }) => {
      const body = blocks[index - 1]?.kind === "html" ? blocks[index - 1].code : "";
      const files = {
        "example.html": html("example.js", importMap("")) + body,
        "example.js": programOf([block], "(claims) => (window.result = claims)"),
      };
      writeFiles(scratch, files);
      const site = await serveSite({ root: scratch, folders: [...FOLDERS, ...Object.keys(files)] });
      t.after(site.close);
      for (const [line, value, claimed] of await resultOf(await open(`${site.url}example.html`))) {
        assert.deepEqual(value, claimed, line);
      }
    });
  }
}
