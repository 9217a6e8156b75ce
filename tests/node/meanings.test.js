import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { Dialogue, findExpressions, load, resolve } from "kosoado";

await init();

const objects = ["Two-seat couch", "Backpack", "Import", "Settings"].map((label, place) => ({
  id: label,
  center: [place * 100, 0],
  attributes: { label },
}));
const file = readFileSync(new URL("../../models/meanings.bin", import.meta.url));

test("the scene functions know meanings from the moment that they are loaded", async () => {
  const dialogue = new Dialogue({ objects });
  assert.notDeepEqual(dialogue.resolve("かばん").ids, ["Backpack"]);
  await load("meanings");
  assert.deepEqual(dialogue.resolve("かばん").ids, ["Backpack"]);
  assert.deepEqual(dialogue.resolve("the sofa", { speaker: "aki" }).ids, ["Two-seat couch"]);
  assert.deepEqual(resolve("歯車", { objects }).ids, ["Settings"]);
  assert.deepEqual(findExpressions("そのかばんを取って", { objects })[0].resolution.ids, ["Backpack"]);
  assert.deepEqual(resolve("the export button", { objects }).ids, []);
});

test("a refused file leaves the meanings as they were", async () => {
  await load("meanings");
  await assert.rejects(load("meanings", file.subarray(0, 100_000)), { code: "invalid_model", message: /truncated/ });
  const parser = new URL("../../models/parser.bin", import.meta.url);
  await assert.rejects(load("meanings", parser), { code: "invalid_model", message: /"parser"/ });
  assert.deepEqual(resolve("かばん", { objects }).ids, ["Backpack"]);
});
