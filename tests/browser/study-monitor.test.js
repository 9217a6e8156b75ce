import assert from "node:assert/strict";
import { browserTest } from "./harness.js";
import { doubleClick, QUICK, serveStudy, textOf } from "./study-tools.js";

const inJapanese = (study) => study.monitor.replace("#", "?lang=ja#");

browserTest("the monitor explains a wrong secret in Japanese, and takes a pasted one", async ({ open, allow, t }) => {
  allow(/401/);
  const address = inJapanese(await serveStudy(t, QUICK));
  const monitor = await open(address.replace(/secret=.*/, "secret=old"));
  assert.match(await textOf(monitor, ".banner:not(:empty)"), /実施者用のリンク/);
  await monitor.evaluate((address) => location.assign(address), address);
  await monitor.waitForSelector("#intake-state.good");
  assert((await monitor.$eval("#annotate", (link) => link.href)).endsWith(new URL(address).hash));
});

browserTest("a double click or a held Enter on Stop intake does not resume it", async ({ open, requests, t }) => {
  const monitor = await open(inJapanese(await serveStudy(t, QUICK)));
  await monitor.waitForSelector("#intake-state.good");
  await doubleClick(monitor, "#intake", () => monitor.waitForSelector("#intake-state.bad"));
  await monitor.focus("#intake");
  await monitor.keyboard.down("Enter");
  await monitor.waitForSelector("#intake-state.good");
  await monitor.keyboard.down("Enter");
  await monitor.keyboard.up("Enter");
  await monitor.waitForResponse((response) => response.url().includes("overview"));
  const commands = requests.filter((address) => address.includes("intake?")).map((address) => address.split("=")[1]);
  assert.deepEqual(commands, ["false", "true"]);
});

browserTest("the monitor marks its numbers as old while the server hangs", async ({ open, t }) => {
  const study = await serveStudy(t, QUICK);
  const monitor = await open(inJapanese(study));
  await monitor.waitForSelector("#intake-state.good");
  study.signal("SIGSTOP");
  assert.match(await textOf(monitor, ".stale .banner"), /応答しません/);
  study.signal("SIGCONT");
  await monitor.waitForSelector("body:not(.stale) .banner:empty");
});
