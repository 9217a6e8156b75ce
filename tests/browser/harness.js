// Runs a test in each browser, with the site under a sub-path. Console noise or an outside request fails the test.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../../scripts/lib/launch.js";
import { serveSite } from "../../scripts/lib/site.js";
import { findBrowsers } from "../../scripts/lib/toolchain.js";
import { serveOnLoopback } from "../loopback.js";

const PATIENCE_MS = 60_000;

const browsers = new Map();
let site;
after(async () => {
  (await site)?.close();
  for (const browser of browsers.values()) await (await browser).close();
});

function sharedBrowser(found) {
  if (!browsers.has(found.name)) browsers.set(found.name, launch(found));
  return browsers.get(found.name);
}

function isOutside(address) {
  const { protocol, hostname } = new URL(address);
  return /^(https?|wss?):$/.test(protocol) && !["127.0.0.1", "localhost"].includes(hostname);
}

/**
 * `body` gets:
 * - `open(address, { viewport, prepare, browser })`: a page at a path of the site or at a full URL, with storage of its own.
 *   `prepare(page)` runs before it navigates. `browser` is one that the test has launched itself.
 * - `allow(pattern)`: lets matching console messages and page errors pass.
 * - `serve(reply)`: the origin of a loopback server that answers with `reply` until the test ends.
 * - `requests`: the URLs asked for so far; `site`: the site's URL; `browser`: "firefox" or "chromium"; `t`.
 */
export function browserTest(title, body, { only, skip, timeout = 5 * PATIENCE_MS } = {}) {
  for (const found of findBrowsers().filter(({ name }) => !only || name === only)) {
    test(`${title} (${found.name})`, { skip, timeout }, async (t) => {
      site ??= serveSite({ base: "/some/sub-path/" });
      const { url } = await site;
      const [noise, allowed, requests] = [[], [], []];

      async function open(address = "", { viewport = { width: 1280, height: 800 }, prepare, browser } = {}) {
        const context = await (browser ?? (await sharedBrowser(found))).createBrowserContext();
        t.after(() => context.close());
        const page = await context.newPage();
        page.setDefaultTimeout(PATIENCE_MS);
        page.on("console", (message) => noise.push(`console.${message.type()}: ${message.text()}`));
        page.on("pageerror", (error) => noise.push(`uncaught: ${error.message}`));
        page.on("request", (request) => requests.push(request.url()));
        await page.setViewport(viewport);
        await prepare?.(page);
        await page.goto(new URL(address, url).href);
        return page;
      }

      const unexpected = () => noise.filter((line) => !allowed.some((pattern) => pattern.test(line)));
      const allow = (pattern) => allowed.push(pattern);
      const serve = (reply) => serveOnLoopback(t, reply);
      try {
        await body({ open, allow, serve, requests, site: url, browser: found.name, t });
      } catch (error) {
        for (const line of unexpected()) t.diagnostic(line);
        throw error;
      }
      assert.deepEqual(unexpected(), [], "the console is not silent");
      assert.deepEqual(requests.filter(isOutside), [], "the page asked for something from outside");
    });
  }
}
