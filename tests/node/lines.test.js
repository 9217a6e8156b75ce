// What the annotation page makes of an annotator's commands on a transcript.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inverseOf, joined, lineAt, split } from "../../www/annotate/speech/lines.js";
import { speechIn } from "../../www/annotate/speech/peaks.js";

const line = (start, end, text, speaker = "solver") => ({ speaker, start, end, text });

test("a line is split when its next word began, or else in proportion", () => {
  const stored = { text: "これを そこに", typed: [0, 0, 300, 400, 3000, 3000, 3400] };
  assert.deepEqual(split(line(0, 4000, stored.text), 3, stored), [line(0, 3000, "これを"), line(3000, 4000, "そこに")]);
  assert.equal(split(line(0, 4000, "赤いのを そこに"), 5, stored)[1].start, 3000);
  assert.equal(split(line(0, 4000, "これを ここへ"), 4, stored)[1].start, 3000);
  assert.equal(split(line(0, 2000, stored.text), 4, stored)[1].start, 1143);
  assert.equal(split(line(0, 4000, "abcd"), 1)[1].start, 1000);
});

test("lines are joined with a space only between Latin words", () => {
  assert.deepEqual(joined(line(0, 1, "これを"), line(2, 3, "そこに")), line(0, 3, "これをそこに"));
  assert.equal(joined(line(0, 1, "put it"), line(2, 3, "there")).text, "put it there");
});

test("an undo names the lines as they were stored, and leaves what others have changed", () => {
  const [old, theirs] = [line(0, 900, "これ"), line(0, 900, "はい", "operator")];
  const edit = { remove: [old], add: [line(0, 900, "これ\u3000を")] };
  const after = [line(0, 900, "これ を"), { ...theirs, text: "うん" }];
  assert.deepEqual(inverseOf(edit, [old, theirs], after), { remove: [after[0]], add: [old] });
  assert.deepEqual(inverseOf({ remove: [old], add: [] }, [old, theirs], [after[1]]), { remove: [], add: [old] });

  const whole = line(0, 3000, "これです");
  const appending = { remove: [], add: [line(2000, 3000, "です")] };
  assert.deepEqual(inverseOf(appending, [old], [whole]), { remove: [whole], add: [old] });
});

test("the current line is the one that is being said, or else the last", () => {
  const lines = [line(100, 900, "long"), line(300, 400, "short", "operator")];
  assert.deepEqual(
    [0, 200, 350, 500, 950].map((t) => lineAt(lines, t).text),
    ["long", "long", "short", "long", "short"],
  );
});

test("a new line goes to the louder speaker, without the silence around it", () => {
  const peaks = [new Float32Array(300).fill(0.02), new Float32Array(300).fill(0.8, 100, 150)];
  assert.deepEqual(speechIn(peaks, 200, 2800), { speaker: 1, start: 950, end: 1550 });
  assert.deepEqual(speechIn([], 200, 2800), { speaker: 0, start: 200, end: 2800 });
});
