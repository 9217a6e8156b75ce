// A scene file on the static annotation page.
import { settled } from "./annotate-page.js";
import { chooseFile, temporaryFile } from "./demo-page.js";

const box = (id, x) => ({ id, center: [x, 300], size: [100, 100] });
export const SCENE = {
  id: "sample",
  objects: [box("1", 200), box("2", 500), box("3", 800)],
  events: [
    { type: "utterance", t: 1000, speaker: "solver", text: "左のやつを取って" },
    { type: "utterance", t: 3000, speaker: "solver", text: "それを回して" },
    { type: "operation", t: 5000, ids: ["1"], action: "move" },
    { type: "position", t: 5500, id: "1", center: [200, 500] },
    { type: "operation", t: 6000, ids: ["1"], action: "release" },
    { type: "utterance", t: 9000, speaker: "operator", text: "😀<b>ほげ</b>ですか" },
  ],
};

export async function openScene({ open, t }, content = JSON.stringify(SCENE, null, 2)) {
  const page = await open("www/annotate/?lang=en");
  const file = temporaryFile(t, "scenes.json", content);
  await page.waitForSelector("#welcome:not([hidden])");
  await chooseFile(page, "#file", file);
  return { page, file };
}

/** What "Save file" hands to the browser. */
export async function savedText(page) {
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => Object.assign(window, { saved: blob }) && "#";
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click("#download");
  return page.evaluate(() => window.saved.text());
}

export const mentionsIn = (json) =>
  JSON.parse(json)
    .events.filter(({ type }) => type === "mention")
    .map(({ text, start, ids, either, proposed }) => [text, start, ids.join(either ? "|" : "+"), proposed]);

/** Loads the page at `address` afresh, and opens the file there. */
export async function reopen(page, file, address = page.url()) {
  await (address === page.url() ? page.reload() : page.goto(address));
  await page.waitForSelector("#welcome:not([hidden])");
  await chooseFile(page, "#file", file);
  await settled(page);
}
