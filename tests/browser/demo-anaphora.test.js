// The demo's second view, as a visitor uses it.
import assert from "node:assert/strict";
import { get } from "node:http";
import { PHONE } from "./board-input.js";
import {
  assertAccessible,
  catchDownloads,
  chooseFile,
  retype,
  temporaryFile,
  textsOf,
  waitForText,
} from "./demo-page.js";
import { browserTest } from "./harness.js";

const STORY = "太郎は駅前の店でケーキを買った。家に帰ると、すぐに冷蔵庫に入れた。";
const KNP = `\uFEFF# S-ID:1
* 2D
+ 2D
花子 はなこ 花子 名詞 6 人名 5 * 0 * 0
は は は 助詞 9 副助詞 2 * 0 * 0
* 2D
+ 2D
起きて おきて 起きる 動詞 2 * 0 母音動詞 1 タ系連用テ形 14
* -1D
+ -1D
歌った うたった 歌う 動詞 2 * 0 子音動詞ワ行 12 タ形 10
EOS
`.replaceAll("\n", "\r\n");
const SHIFT_JIS = Buffer.from("944c82aa96c282a282bd8142", "hex");

async function openView(open, options) {
  const page = await open("?lang=en#omissions", options);
  await page.waitForSelector("#filled .gap");
  return page;
}

/**
 * The view's address on a server that shows each request, a Worker's too, to `isServed`. It refuses the others, unless
 * `isServed` has begun an answer of its own.
 */
async function mirror({ site, serve }, isServed, language = "en") {
  const origin = await serve((request, response) => {
    if (!isServed(request.url, response)) return response.headersSent || response.writeHead(503).end();
    get(new URL(request.url, site), (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
  });
  return `${origin}${new URL(site).pathname}?lang=${language}#omissions`;
}

const waitUntilIdle = (page) => page.waitForSelector('#filled[aria-busy="false"]');

/** What the Save button writes. */
async function savedText(page) {
  await waitUntilIdle(page);
  await catchDownloads(page);
  await page.click("#save-filled");
  return page.evaluate(() => saved);
}

const waitForValue = (page, text) =>
  page.waitForFunction((text) => document.getElementById("text").value === text, {}, text);

browserTest("fills in what is typed, draws the arrows and says why", async ({ open }) => {
  const page = await open("?lang=en");
  await page.$eval("#download-text", (label) => {
    window.progress = [];
    new MutationObserver(() => progress.push(label.textContent)).observe(label, { childList: true });
  });
  await page.click("nav ::-p-text(unsaid)");
  await page.waitForSelector("#filled .gap");
  assert.match(await page.evaluate(() => progress.at(-1)), /: ([\d.]+) \/ \1 MB/);
  assert.equal(page.workers().length, 1);

  await retype(page, "#text", STORY);
  await waitForText(page, "#filled", /太郎が家に帰ると、.*入れた。$/);
  await page.click("#filled .gap ::-p-text(ケーキを)");
  await waitForText(page, "#details h2", /The object of 入れ/);
  assert.deepEqual(await textsOf(page, "mark, .phrase.source"), ["ケーキ", "ケーキを"]);
  assert.ok((await textsOf(page, ".candidates li")).length > 1);
  assert.ok((await textsOf(page, ".patterns li")).length > 0);

  // The selected arrow runs from the gap's row to its antecedent's.
  const misses = await page.evaluate(() => {
    const [arrow, gap, source] = ["path.selected", '.gap[aria-pressed="true"]', ".source"].map((selector) =>
      document.querySelector(`#tree ${selector}`).getBoundingClientRect(),
    );
    return [arrow.top - source.top - source.height / 2, arrow.bottom - gap.top - gap.height / 2];
  });
  assert.ok(
    misses.every((miss) => Math.abs(miss) < 13),
    `${misses}`,
  );
  await assertAccessible(page);

  await retype(page, "#text", "😀<b>太郎</b>は\n寝た");
  await waitForText(page, "#filled", /^😀<b>太郎<\/b>は\n.*寝た$/);
  await retype(page, "#text", "");
  await page.waitForSelector("#details[hidden]");
});

browserTest("switches to the paper's model, on a phone", async ({ open }) => {
  const page = await openView(open, { viewport: PHONE });
  await page.tap("#passages ::-p-text(News)");
  await page.tap("#fill-all");
  await waitForText(page, "#filled", /首相が両国/);
  const before = await textsOf(page, ".patterns li");
  await page.select("#anaphora-model", "anaphora-paper");
  await page.waitForFunction(
    (first) => ![undefined, first].includes(document.querySelector(".patterns li")?.textContent),
    {},
    before[0],
  );
  await assertAccessible(page);
});

browserTest("the options change the text that is saved", async ({ open }) => {
  const page = await openView(open);
  await retype(page, "#text", "太郎は服を買いに来た。家に帰った。");
  assert.equal(await savedText(page), "太郎は服を買いに来た。[太郎が]家に帰った。");
  await page.click("#fill-all");
  assert.match(await savedText(page), /^太郎は\[太郎が\]服を/);
  await page.click("#fill-all");
  await page.click("#fill-brackets");
  assert.equal(await savedText(page), "太郎は服を買いに来た。太郎が家に帰った。");
});

browserTest("says who a pronoun is, and who speaks to whom", async ({ open }) => {
  const page = await openView(open);
  await page.click("#filled .person-2");
  await waitForText(page, "#details .person", /^Second person/);

  await retype(page, "#text", "山田太郎が来た。彼は東京に住んでいる。");
  await waitForText(page, "#filled", /いる。$/);
  await page.click("#filled .pronoun");
  await waitForText(page, "#details", /^What 彼 stands for.*山田太郎 = 彼/);
  assert.deepEqual(await textsOf(page, "mark, .phrase.source, .phrase.chosen"), ["山田太郎", "山田太郎が", "彼は"]);
  await assertAccessible(page);
  await page.click("#fill-pronouns");
  assert.equal(await savedText(page), "山田太郎が来た。[山田太郎]は東京に住んでいる。");
});

browserTest("on a small phone, the answer is on the first screen and each control takes a finger", async ({ open }) => {
  const page = await openView(open, { viewport: { ...PHONE, height: 720 } });
  const boxes = await page.$$eval(".omissions :is(button, select, label)", (all) =>
    all
      .filter((one) => one.offsetParent)
      .map((one) => ({ text: one.textContent, ...one.getBoundingClientRect().toJSON() })),
  );
  assert.deepEqual(
    boxes.filter(({ width, height }) => Math.min(width, height) < 44),
    [],
  );
  assert.ok(await page.$eval("#filled .gap", (gap) => gap.getBoundingClientRect().bottom <= innerHeight));
  await assertAccessible(page);
});

browserTest("fetches the large model only when it is chosen", async (context) => {
  const asked = new Set();
  const large = () => [...asked].flatMap((url) => url.match(/(?:pkg|models)\/.*large.*/) ?? []).sort();
  const page = await context.open(await mirror(context, (url) => asked.add(url)));
  await page.waitForSelector("#filled .gap");
  assert.deepEqual(large(), []);
  await page.click("#fill-all");
  await page.select("#anaphora-model", "anaphora-large");
  await waitForText(page, "#download-text", /\/ 2\d\.\d MB/);
  await retype(page, "#text", STORY);
  await waitForText(page, "#filled", /太郎が家に帰ると、.*ケーキを.*入れた。$/);
  assert.deepEqual(large(), ["models/anaphora-large.bin"]);
});

browserTest("opens trees and other encodings, and names what is wrong with a file", async ({ open, t }) => {
  const page = await openView(open);
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], "dropped.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, KNP);
  await waitForValue(page, "花子は起きて歌った");
  assert.deepEqual(await textsOf(page, ".phrase"), ["花子は", "起きて", "歌った"]);

  await chooseFile(page, "#text-file", temporaryFile(t, "old.txt", SHIFT_JIS));
  await waitForText(page, "#text-error", /old\.txt is not UTF-8/);
  await page.click("#text-error ::-p-text(Shift_JIS)");
  await waitForValue(page, "猫が鳴いた。");

  await chooseFile(
    page,
    "#text-file",
    temporaryFile(t, "wide.txt", Buffer.from("\uFEFF犬が走った。", "utf16le").swap16()),
  );
  await waitForText(page, "#text-error", /wide\.txt is not UTF-8/);
  await page.click("#text-error ::-p-text(EUC-JP)");
  await waitForText(page, "#text-error", /wide\.txt is not EUC-JP/);
  await page.click("#text-error ::-p-text(UTF-16BE)");
  await waitForValue(page, "犬が走った。");
  await chooseFile(page, "#text-file", temporaryFile(t, "marked.txt", "\uFEFFあいたい。"));
  await waitForValue(page, "あいたい。");

  for (const [name, content] of Object.entries({ "empty.txt": "", "blank.txt": "\uFEFF \r\n" })) {
    await chooseFile(page, "#text-file", temporaryFile(t, name, content));
    await waitForText(page, "#text-error", new RegExp(`^${name} has no text`));
    await waitForValue(page, "あいたい。");
    await waitForText(page, "#filled", /あいたい。/);
  }

  await chooseFile(page, "#text-file", temporaryFile(t, "broken.knp", KNP.replace("+ -1D", "+ 9D")));
  await waitForText(page, "#text-error", /^broken\.knp: line 10/);
  await chooseFile(page, "#text-file", temporaryFile(t, "long.txt", STORY.repeat(2000)));
  await waitForText(page, "#text-error", /up to 50,000 characters/);
  await page.click("#passages ::-p-text(Story)");
  await waitForText(page, "#filled", /冷蔵庫/);
  assert.deepEqual(await textsOf(page, "#text-error"), [""]);
});

browserTest("a failed download can be tried again", async (context) => {
  const { open, allow } = context;
  allow(/Failed to load resource/);
  let isDown = true;
  const page = await open(await mirror(context, (url) => !isDown || !url.endsWith("parser.bin")));
  await waitForText(page, "#text-error", /^The model could not be downloaded/);
  assert.ok(await page.$("#download[hidden]"));
  isDown = false;
  await page.click("#text-error button");
  await page.waitForSelector("#filled .gap");
  assert.deepEqual(await textsOf(page, "#text-error"), [""]);
});

browserTest("a download of the large model that stalls or fails blocks nothing", async (context) => {
  context.allow(/Failed to load resource/);
  let stalls = true;
  const isServed = (url, response) => {
    if (!url.endsWith("anaphora-large.bin") || response.req.method === "HEAD") return true;
    if (stalls) response.writeHead(200, { "content-length": 30_000_000 }).write(Buffer.alloc(1_000_000));
    return false;
  };
  const page = await context.open(await mirror(context, isServed, "ja"));
  await page.waitForSelector("#filled .gap");
  await page.select("#anaphora-model", "anaphora-large");
  await waitForText(page, "#download-text", /1\.0 \/ 30\.0 MB/);
  await page.select("#anaphora-model", "anaphora");
  await retype(page, "#text", STORY);
  await waitForText(page, "#filled", /太郎が家に帰ると、.*入れた。$/);
  assert.ok(await page.$("#download[hidden]"));

  await page.select("#anaphora-model", "anaphora-large");
  await waitForText(page, "#text-error", /^ダウンロードが止まって/);
  stalls = false;
  await page.click("#text-error ::-p-text(もう一度)");
  await waitForText(page, "#text-error", /^モデルをダウンロードできませんでした。[^a-z]+$/);
  await page.click("#text-error ::-p-text(標準のモデル)");
  await page.waitForSelector("#filled .gap");
  assert.deepEqual(await textsOf(page, "#text-error"), [""]);
});
