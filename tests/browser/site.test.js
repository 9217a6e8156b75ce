// The copy of the site that is published.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/shell.js";
import { serveSite } from "../../scripts/lib/site.js";
import { waitForText } from "./demo-page.js";
import { browserTest } from "./harness.js";

browserTest("the published files are enough for every view, and are nothing else", async ({ open, t }) => {
  const root = mkdtempSync(join(tmpdir(), "kosoado-"));
  t.after(() => rmSync(root, { recursive: true }));
  const copy = () => spawnSync(process.execPath, [join(ROOT, "scripts/site.js"), root], { encoding: "utf8" });
  assert.equal(copy().status, 0);
  assert.match(copy().stderr, /is not empty/);
  const published = ["LICENSE-APACHE", "LICENSE-MIT", "index.html", "js", "lexicons", "models", "pkg", "study", "www"];
  assert.deepEqual([readdirSync(root).sort(), readdirSync(join(root, "study"))], [published, ["goals"]]);

  const site = await serveSite({ root, base: "/kosoado/" });
  t.after(site.close);
  const page = await open(`${site.url}?lang=en`);
  for (const [view, answer] of [
    ["play", "#reply"],
    ["pointing", "#answer"],
    ["page", "#meant"],
    ["omissions", "#filled"],
  ]) {
    await page.click(`nav [href="#${view}"]`);
    await waitForText(page, answer, /\S/);
  }
});
