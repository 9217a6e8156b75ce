// `understand` through the package, whose wasm files call each other. The text models are loaded by the last test.
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Actions, Conversation, Dialogue, load, ReferenceModel, understand } from "kosoado";

await init();
const LEXICON = 'action delete object: 消す, delete\n"mug": 湯のみ';
const actions = Actions.fromLexicon(LEXICON);
const thing = (id, x, type) => ({ id, center: [x, 0], size: [50, 50], attributes: { type } });
const objects = [thing("a", 0, "mug"), thing("b", 100, "plate"), thing("c", 200, "plate")];
const hover = (t, id) => ({ t, type: "hover", ids: [id] });
const objectsOf = (clauses) => clauses.map((clause) => clause.arguments.find(({ role }) => role === "object")?.ids);

test("in Node it works right after init, and a call's options reach the resolver", () => {
  const [clause] = understand("delete the mug", { objects }, { actions });
  assert.deepEqual([clause.action, clause.predicate], ["delete", { text: "delete", start: 0, end: 6 }]);
  const model = ReferenceModel.fromLexicon(LEXICON);
  assert.deepEqual(objectsOf(understand("湯のみを消して", { objects }, { actions, model })), [["a"]]);
  const scores = { zebra: { c: 1 } };
  assert.deepEqual(objectsOf(new Dialogue({ objects }).understand("delete the zebra", { actions, scores })), [["c"]]);
});

test("a dialogue's options are the defaults, and it is left unchanged", () => {
  const dialogue = new Dialogue({ objects }, { actions, model: ReferenceModel.fromLexicon(LEXICON) });
  const before = dialogue.resolve("それ");
  assert.deepEqual(objectsOf(dialogue.understand("湯のみを消して")), [["a"]]);
  assert.equal(
    dialogue.understand("erase it", { actions: actions.withLexicon("action wipe object: erase") })[0].action,
    "wipe",
  );
  assert.deepEqual(dialogue.resolve("それ"), before);
});

test("a word may come after `now`, however long the scene goes on", () => {
  const scene = { objects, events: [hover(0, "a"), hover(2000, "b"), hover(900_000, "c")] };
  assert.deepEqual(objectsOf(understand("これを消して", scene, { actions, now: 1000 })), [["a"]]);
  const words = [{ text: "これ", t: 3000 }];
  assert.deepEqual(objectsOf(understand("これを消して", scene, { actions, now: 1000, words })), [["b"]]);
});

test("a conversation asks, takes a click or words, is corrected, and survives JSON", () => {
  const dialogue = new Dialogue({ objects }, { actions });
  const conversation = new Conversation(dialogue);
  assert.equal(conversation.choose(["b"]), null);
  const question = conversation.hear("delete the plate");
  assert.deepEqual([question.kind, question.options.flatMap(({ ids }) => ids).toSorted()], ["which", ["b", "c"]]);
  const copy = new Conversation(dialogue, {}, JSON.parse(JSON.stringify(conversation)));
  assert.deepEqual(objectsOf(copy.hear("the right one").clauses), [["c"]]);
  assert.deepEqual(objectsOf(conversation.choose(["b"]).clauses), [["b"]]);
  const correction = conversation.hear("no, the mug");
  assert.deepEqual([correction.kind, correction.takesBack, objectsOf(correction.clauses)], ["act", true, [["a"]]]);
  conversation.forget();
  assert.equal(conversation.hear("no, the plate").takesBack, false);
});

test("bad arguments are named, and the dialogue's errors keep their codes", () => {
  const dialogue = new Dialogue({ objects, events: [hover(1e6, "a")] }, { actions });
  const conversation = new Conversation(dialogue);
  conversation.hear("delete the plate");
  const [state, freed] = [conversation.toJSON(), Actions.fromLexicon("")];
  freed.free();
  for (const [call, code, message] of [
    [() => dialogue.understand(3), "invalid_argument", /^text/],
    [() => dialogue.understand("あ".repeat(20_001)), "limit_exceeded", /20000/],
    [() => dialogue.understand("delete it", { action: actions }), "invalid_argument", /did you mean `actions`/],
    [() => dialogue.understand("delete it", { actions: LEXICON }), "invalid_argument", /Actions.fromLexicon/],
    [() => dialogue.understand("delete it", { actions: freed }), "invalid_argument", /freed/],
    [() => dialogue.understand("delete it", { words: [{ text: "it" }] }), "invalid_argument", /words\[0\]/],
    [() => dialogue.understand("delete it", { now: 0 }), "limit_exceeded", /winds back/],
    [() => dialogue.understand("delete it", { scores: { it: { z: 1 } } }), "unknown_id", /z/],
    [() => understand("delete it", { objects: [{ id: "x" }] }), "invalid_scene", /objects\[0\]/],
    [() => Actions.fromLexicon("action"), "invalid_lexicon", /line 1/],
    [() => new Conversation({ objects }), "invalid_argument", /^dialogue/],
    [() => new Conversation(dialogue, {}, "saved"), "invalid_argument", /^saved/],
    [() => conversation.hear(), "invalid_argument", /^text/],
    [() => conversation.choose("b"), "invalid_argument", /^ids/],
    [() => conversation.point([1]), "invalid_argument", /^point/],
    [() => conversation.refuse(-1), "invalid_argument", /^clause/],
  ]) {
    assert.throws(call, { code, message }, String(call));
  }
  assert.deepEqual(conversation.toJSON(), state);
});

test("other Japanese verbs are read once both text models are loaded", async () => {
  const dialogue = new Dialogue({ objects });
  dialogue.push({ t: 0, type: "utterance", speaker: "host", text: "マグを持ってきて。" });
  dialogue.push({ t: 0, type: "mention", text: "マグ", start: 0, ids: ["a"] });
  const hear = () => dialogue.understand("お持ちしました。", { speaker: "helper" });
  await load("parser");
  assert.notDeepEqual(hear()[0].unknownWords, []);
  await load("anaphora");
  assert.deepEqual([hear()[0].action, hear()[0].unknownWords, objectsOf(hear())], [null, [], [["a"]]]);
});
