import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { ROOT } from "../../scripts/lib/shell.js";
import { browserTest } from "./harness.js";
import {
  answer,
  at,
  doubleClick,
  enter,
  gripOf,
  outlineOf,
  press,
  say,
  secondTab,
  serveStudy,
  textOf,
  typedIn,
} from "./study-tools.js";

const SETTINGS = JSON.parse(readFileSync(join(ROOT, "www/study/solo.json")));
const marked = (page) => page.$$eval(".board-halo", (halos) => halos.map((halo) => halo.dataset.id).sort());
const atItem = (page, round) => page.waitForSelector(`.round::-p-text(Item ${round} of)`);

/** Describes the item by its ids, and returns them. */
async function describe(page, round) {
  await atItem(page, round);
  const ids = await marked(page);
  await say(page, `piece ${ids}`);
  return ids;
}

/** Picks the pieces that `describe` wrote down, and returns them. */
async function pick(page) {
  await at(page, "pick");
  assert.deepEqual(await marked(page), []);
  const ids = (await textOf(page, "blockquote")).slice("piece ".length).split(",");
  for (const id of ids) {
    const { x, y } = await gripOf(page, id);
    await page.mouse.click(x, y);
  }
  assert.deepEqual(await marked(page), ids);
  await press(page, "main .primary");
  return ids;
}

/** Puts these settings in place of solo.json's, and what a page saves in `window.saved`. */
function withSettings(settings) {
  return (page) =>
    page.evaluateOnNewDocument(
      (body) => {
        const real = fetch;
        window.fetch = (address, options) =>
          address === "solo.json" ? Promise.resolve(new Response(body)) : real(address, options);
        const create = URL.createObjectURL;
        URL.createObjectURL = (blob) => create(Object.assign(window, { saved: blob }).saved);
        HTMLAnchorElement.prototype.click = () => {};
      },
      JSON.stringify({ ...SETTINGS, language: "en", items: 2, ...settings }),
    );
}

/** The static page, past its consent and instructions. */
async function openStatic(open, settings, query = "id=ann") {
  const page = await open(`www/study/solo.html?${query}`, { prepare: withSettings(settings) });
  for (const stage of ["consent", "quiz"]) {
    await at(page, stage);
    await press(page, "main .primary");
  }
  return page;
}

async function save(page) {
  await at(page, "done");
  await press(page, "main .primary");
  await page.waitForSelector(".code");
  return page.evaluate(() => window.saved.text());
}

const scenesOf = (lines) =>
  lines
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

browserTest("under the server, one describes and the next picks, and both get a code", async ({ open, t }) => {
  const study = await serveStudy(t, 'language = "en"\ntask = "solo"\nsolo.items = 2');
  for (const second of [(page) => describe(page, 2), pick]) {
    const page = await open(study.link);
    await enter(page, [2]);
    await describe(page, 1);
    await second(page);
    await at(page, "survey");
    await answer(page, [1]);
    assert.match(await textOf(page, ".code"), /^\w{8}$/);
  }
});

browserTest(
  "on a static host, a failed upload is kept across a reload and tried again",
  async ({ open, allow, serve }) => {
    allow(/503/);
    const posts = [];
    let isUp = false;
    const collector = await serve(async (request, response) => {
      const body = await readText(request);
      if (isUp) posts.push({ url: request.url, body });
      response.writeHead(isUp ? 204 : 503, { "Access-Control-Allow-Origin": "*" }).end();
    });

    const page = await openStatic(open, { uploadUrl: `${collector}/answers` });
    const ids = [await describe(page, 1)];
    await page.reload();
    ids.push(await describe(page, 2));
    await page.waitForSelector(".error");
    await page.reload();
    await page.waitForSelector(".error");
    assert.equal(await page.$(".code"), null);
    isUp = true;
    const code = await textOf(page, ".code");
    await page.reload();
    assert.equal(await textOf(page, ".code"), code);

    assert.deepEqual(
      posts.map(({ url }) => url),
      [`/answers?code=${code}&worker=ann`],
    );
    const scenes = scenesOf(posts[0].body);
    assert.deepEqual(
      scenes.map(({ events: [, mention] }) => [mention.ids, mention.text]),
      ids.map((ids) => [ids, `piece ${ids}`]),
    );
    assert(!posts[0].body.includes(code) && !posts[0].body.includes('"ann"'));
    const [{ t: began, sent, text, typed }, mention] = scenes[0].events;
    assert.deepEqual([began, mention.t], [typed[0], typed[0]]);
    assert(typed.length === text.length && typed[0] >= 0 && typed[0] < typed.at(-1) && typed.at(-1) <= sent);
  },
);

browserTest(
  "on a static host, answers can be saved as a file and picked from by the next person",
  async ({ open, serve }) => {
    const writer = await openStatic(open, { items: 1 });
    const ids = await describe(writer, 1);
    const earlier = await save(writer);

    const collector = await serve((_, response) =>
      response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(earlier),
    );
    const reader = await openStatic(open, { descriptions: `${collector}/` });
    await describe(reader, 1);
    assert.deepEqual(await pick(reader), ids);
    const { pick: picked } = scenesOf(await save(reader))[1];
    assert.deepEqual([picked.of, picked.ids], [scenesOf(earlier)[0].id, ids]);
  },
);

browserTest(
  "on a static host, a reload keeps the item, what was entered, its times, and the code",
  async ({ open }) => {
    const writer = await openStatic(open, { items: 1 });
    await atItem(writer, 1);
    const item = [await marked(writer), await outlineOf(writer, "1")];
    await writer.type("textarea", "piece ");
    const before = await writer.evaluate(() => performance.timeOrigin + performance.now());
    await writer.reload();
    assert.equal(await typedIn(writer), "piece ");
    assert.deepEqual([await marked(writer), await outlineOf(writer, "1")], item);
    const away = (await writer.evaluate(() => performance.timeOrigin + performance.now())) - before;
    await say(writer, String(item[0]));
    const earlier = await save(writer);
    const [{ text, typed }] = scenesOf(earlier)[0].events;
    assert.equal(text, `piece ${item[0]}`);
    assert(typed[0] > 0 && typed[6] - typed[5] >= away - 2, `${typed} spans a reload of ${away} ms`);
    const code = await textOf(writer, ".code");
    await writer.reload();
    assert.equal(await textOf(writer, ".code"), code);

    const many = Array.from({ length: 50 }, (_, id) => {
      const [scene] = scenesOf(earlier);
      return JSON.stringify({ ...scene, id: `s${id}`, events: [{ ...scene.events[0], text: `number ${id}` }] });
    });
    const reader = await openStatic(open, { items: 3, descriptions: `data:,${encodeURIComponent(many.join("\n"))}` });
    await describe(reader, 1);
    const quote = await textOf(reader, "blockquote");
    const { x, y } = await gripOf(reader, "6");
    await reader.mouse.click(x, y, { count: 2 });
    assert.deepEqual(await marked(reader), ["6"]);
    await reader.reload();
    assert.equal(await textOf(reader, "blockquote"), quote);
    assert.deepEqual(await marked(reader), ["6"]);
  },
);

browserTest("on a static host, contacts and the author's id are masked in what others can read", async ({ open }) => {
  const writer = await openStatic(open, { items: 1 }, "PROLIFIC_PID=worker-ann&SESSION_ID=session-1");
  await atItem(writer, 1);
  await say(writer, "turn 45 90, ann@example.org Worker-Ann session-1");
  const [scene] = scenesOf(await save(writer));
  const masked = "turn 45 90, *************** ********** *********";
  assert.deepEqual(
    scene.events.map(({ text }) => text),
    [masked, masked],
  );

  const unmasked = { ...scene, events: [{ type: "utterance", t: 0, text: "右の三角 ０９０ー１２３４ー５６７８" }] };
  const reader = await openStatic(open, { descriptions: `data:,${encodeURIComponent(JSON.stringify(unmasked))}` });
  await describe(reader, 1);
  assert.equal(await textOf(reader, "blockquote"), "右の三角 *************");
});

browserTest("a double click on Continue does not answer the next item", async ({ open }) => {
  const objects = [{ id: "1", outline: JSON.parse("[[0, 0], [90, 0], [0, 90]]") }];
  const scene = { id: "s", objects, events: [{ type: "utterance", t: 0, text: "it" }] };
  const page = await openStatic(open, { descriptions: `data:,${JSON.stringify(scene)}` });
  await page.type("textarea", "that one");
  await doubleClick(page, ".item button:last-child", () => at(page, "pick"));
  assert.equal(await textOf(page, "blockquote"), "it");
  await press(page, ".item button:last-child");
  await at(page, "done");
});

browserTest("on a static host, two tabs share one set of answers, and a new session has its own", async ({ open }) => {
  const page = await openStatic(open, {}, "PROLIFIC_PID=ann&SESSION_ID=one");
  const tab = await secondTab(page, withSettings({}));
  const ids = [await describe(tab, 1)];
  await page.bringToFront();
  ids.push(await describe(page, 2));
  assert.deepEqual(
    scenesOf(await save(page)).map(({ events }) => events[1].ids),
    ids,
  );
  await page.goto(page.url().replace("=one", "=two"));
  await at(page, "consent");
});

browserTest("on a static host, answers that were kept without their session are not lost", async ({ open }) => {
  const page = await openStatic(open, {}, "PROLIFIC_PID=ann");
  await describe(page, 1);
  await page.goto(`${page.url()}&SESSION_ID=one`);
  await atItem(page, 2);
});

browserTest("a static page that cannot start says so in its own language", async ({ open }) => {
  const page = await open("www/study/solo.html", { prepare: withSettings({ language: "ja", items: 0 }) });
  assert.equal(await textOf(page, "h1"), "課題を開始できません");
  assert.match(await textOf(page, "details:not([open])"), /items must be a number/);
});
