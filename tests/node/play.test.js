// Whole games, taking turns back, and scenes as files and links.
import assert from "node:assert/strict";
import { test } from "node:test";
import { resolve } from "kosoado";
import { centerOf, newPuzzle, nextStep, progress } from "kosoado/tangram";
import { withColors } from "../../www/demo/pieces.js";
import { instructionFor } from "../../www/demo/play/instructor.js";
import { decodeScene, encodeScene, readScene, sceneOf } from "../../www/demo/play/scene-file.js";
import { changedIds } from "../../www/demo/play/stage.js";
import { newTalk } from "../../www/demo/play/talk.js";
import { playTexts } from "../../www/demo/play/texts.js";
import { goalOf, notation, opening, operator, say } from "./play-tools.js";

const start = opening();
const point = (...given) => operator.point(...given);
const moved = ({ talk }) => changedIds(start.stage.objects, talk.stage.objects);
const centerIn = ({ talk }, id) =>
  centerOf(talk.stage.objects.find((object) => object.id === id).outline).map(Math.round);

for (const [language, seesGoal, area] of [
  ["ja", true, { width: 900, height: 540 }],
  ["en", true, { width: 640, height: 600 }],
  ["ja", false, { width: 640, height: 600 }],
  ["en", false, { width: 900, height: 540 }],
]) {
  test(`${seesGoal ? "the hints" : "the reverse game's instructions"} in ${language} solve every goal`, async () => {
    for (const [seed, name] of Object.keys(playTexts.en.goals).entries()) {
      const puzzle = newPuzzle(await goalOf(name), seed, area);
      let talk = newTalk({ ...puzzle, objects: withColors(puzzle.objects), events: [] });
      let step = nextStep(talk.stage, { seesGoal });
      for (let turn = 0, last; step && turn < 70; turn++) {
        const text = instructionFor(step, talk.stage.objects, language, step.id === last);
        const response = say(talk, text);
        assert.deepEqual(response.reply.deeds?.[0].ids, [step.id], `${name}: ${text}`);
        [talk, last] = [response.talk, step.id];
        step = nextStep(talk.stage, { seesGoal, id: last, hasTried: step.motion.type === "slide" });
      }
      assert.ok(progress(talk.stage).solved, name);
    }
  });
}

test("an unsaid object is the piece in focus, and the deed says where it was left out", () => {
  assert.match(notation(say(start, "もう少し左").reply), /^which/);
  const { reply } = say(start, "赤を正方形の上に置いて", "turn a little, then move up");
  assert.deepEqual(
    reply.deeds.map(({ ids, filledAt }) => [ids, filledAt]),
    [
      [["1"], 4],
      [["1"], 24],
    ],
  );
});

test("each “no” undoes and takes the next candidate, until none is left", () => {
  let response = say(start, "右の大きい三角を下げて");
  const tried = [];
  for (; response.reply.kind === "done"; response = say(response.talk, "違う")) tried.push(...moved(response));
  assert.deepEqual(tried.slice(0, 2), ["1", "2"]);
  assert.ok(!tried.includes("6") && new Set(tried).size === tried.length, `${tried}`);
  assert.deepEqual([response.reply.kind, moved(response)], ["retracted", []]);
  assert.equal(notation(say(response.talk, "正方形").reply), "square slide ↓ 60");
});

test("after a pronoun, the next candidate is never the landmark", () => {
  const { reply } = say(start, "赤", "それを正方形の上にくっつけて", "違う");
  assert.match(notation(reply), /^(?!red|square)\w+ beside ↑ square$/);
});

test("where the pieces are certain, “no” tries another place", () => {
  const first = say(start, "put the pink one next to the green one");
  const second = say(first.talk, "no");
  assert.deepEqual([moved(second), second.reply.deeds[0].note], [["5"], "otherPlace"]);
  assert.notDeepEqual(centerIn(second, "5"), centerIn(first, "5"));
});

test("an utterance is done whole or not at all, and undone whole", () => {
  assert.deepEqual(moved(say(start, "赤を回して、青を30度回して")), []);
  assert.deepEqual(moved(say(start, "赤を回して、青を下げて", "戻して")), []);
  assert.deepEqual(moved(say(start, "赤を回して、青を下げて", "undo", "redo")), ["1", "2"]);
  assert.deepEqual(moved(say(start, "move blue down", "turn red and undo")), ["2"]);
  assert.deepEqual(moved(say(start, "赤を回して", "青を下げて", "赤を戻して")), ["2"]);
  assert.deepEqual(moved(say(start, "赤を回して", "青を下げて", "リセット", "undo")), ["1", "2"]);
});

test("an utterance past the limits is refused, and moves nothing", () => {
  for (const text of ["あ".repeat(301), "回して".repeat(21), `${"正方形の右の".repeat(15)}三角を回して`]) {
    const response = say(start, "赤", text);
    assert.deepEqual([response.reply.kind, moved(response)], ["tooLong", []]);
  }
});

test("a refusal names its true cause", () => {
  for (const [text, reply] of [
    ["put blue between green", { kind: "lack", lack: "partner" }],
    ["青を緑の間に置いて", { kind: "lack", lack: "partner" }],
    ["swap blue", { kind: "lack", lack: "partner" }],
    ["赤を回して、黒い三角を右に", { kind: "nothing", text: "黒い三角" }],
    ["put blue next to the circle", { kind: "nothing", text: "the circle" }],
    ["青を移動したい", { kind: "lack", lack: "direction" }],
  ]) {
    assert.deepEqual(say(start, text).reply, reply, text);
  }
});

test("a game goes on from its JSON", () => {
  const revived = (response) => JSON.parse(JSON.stringify(response.talk));
  assert.equal(notation(say(revived(say(start, "小さい三角を回して")), "紫").reply), "purple turn 1");
  assert.deepEqual(moved(say(revived(say(start, "赤を回して")), "違う、青")), ["2"]);
});

test("a part of the figure is a place", () => {
  const beak = centerOf(start.stage.goal[4].outline).map(Math.round);
  assert.deepEqual(centerIn(say(start, "紫をくちばしに置いて"), "4"), beak);
  assert.deepEqual(centerIn(say(start, "put the pink one on the duck's beak"), "5"), beak);
  assert.equal(notation(say(start, "put it on the roof", "red").reply), "lack region");
});

test("clicks say what “this” and “here” mean, before or after the words", () => {
  const pointed = point(point(start, ["6"]).talk, [], [750, 100]).talk;
  assert.deepEqual(centerIn(say(pointed, "これをここに置いて"), "6"), [750, 100]);
  assert.deepEqual(centerIn(point(say(start, "put the square there").talk, [], [750, 100]), "6"), [750, 100]);
  assert.deepEqual(moved(point(say(start, "小さい三角を回して").talk, ["5"])), ["5"]);
});

const { events, ...current } = start.stage;
const read = (text) => readScene(text, current, playTexts.en);

test("a saved scene and a link give the puzzle back, and the file is a scene for `resolve`", () => {
  const file = JSON.stringify(sceneOf(current), null, 2).replaceAll("\n", "\r\n");
  assert.deepEqual(read(file), current);
  assert.deepEqual(read(decodeScene(`${encodeScene(current)}).`)), current);
  assert.equal(read(decodeScene(encodeScene({ ...current, secret: true }))).secret, true);
  assert.deepEqual(resolve("赤いの", JSON.parse(file)).ids, ["1"]);
});

test("a study's goal opens as a new puzzle, and a recording as its last board", async () => {
  const fox = read(JSON.stringify({ version: 1, id: "fox", objects: await goalOf("fox") }));
  assert.deepEqual([fox.name, progress(fox).placed], ["fox", []]);
  const { outline } = say(start, "赤を回して").talk.stage.objects[0];
  const recording = read(
    JSON.stringify({ objects: current.objects, events: [{ t: 1, type: "position", id: "1", outline }] }),
  );
  assert.deepEqual([recording.objects[0].outline, recording.goal], [outline, current.goal]);
});

test("what is not a scene is refused with the cause", () => {
  const scene = sceneOf(current);
  const [first, ...rest] = scene.objects;
  for (const [text, message] of [
    ["", /not a scene/],
    [decodeScene(encodeScene(current).slice(0, 301)), /cut short/],
    ["null", /“objects” must list/],
    [{ ...scene, version: 2 }, /version 2/],
    [{ ...scene, objects: rest }, /“objects” must list/],
    [{ ...scene, objects: [rest[0], ...rest] }, /piece 2 is there twice/],
    [{ ...scene, objects: [{ ...first, outline: rest[4].outline }, ...rest] }, /not piece 1/],
    [{ ...scene, goal: scene.objects }, /not one figure/],
    [{ ...scene, area: { width: 500, height: 500 } }, /not all on the board/],
    [{ ...scene, area: "wide" }, /area/],
  ]) {
    assert.throws(() => read(typeof text === "string" ? text : JSON.stringify(text)), { message });
  }
});
