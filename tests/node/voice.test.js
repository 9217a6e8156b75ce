// The game by voice, with a made-up speaker, pointer and recogniser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { centerOf, pieceAt } from "kosoado/tangram";
import { Trail } from "../../www/demo/play/voice/trail.js";
import { notation, opening, operator, say } from "./play-tools.js";

const centreIn = (talk, id) => centerOf(talk.stage.objects.find((object) => object.id === id).outline);
const [RED, BLUE, SQUARE] = ["1", "2", "6"].map((id) => centreIn(opening(), id));
const [SPOT, OTHER_SPOT, OFF] = [[820, 450], [330, 120], null];

/** Words, each with when it begins and ends. */
const BRISK = [
  ["これを", 0, 450],
  ["ここに", 700, 1150],
];
const SLOW = [
  ["これを", 0, 600],
  ["ここに", 1900, 2500],
];
const ENGLISH = [
  ["put ", 0, 250],
  ["that ", 250, 600],
  ["there", 1100, 1500],
];

/** A recogniser that gives each word `delay` after its end. */
function recognise(words, delay, { hasInterim = true, began = 100 } = {}) {
  const interim = words.map(([, , end], index) => ({
    t: end + delay,
    text: words
      .slice(0, index + 1)
      .map(([word]) => word)
      .join("")
      .trim(),
  }));
  const final = { ...interim.at(-1), t: interim.at(-1).t + 700 };
  return { began, ended: words.at(-1)[2] + 300, results: [...(hasInterim ? interim : []), final] };
}

/** The pointer stays at each `[point, from, until]`, and goes straight to the next, with a sample in each frame. */
function samplesOf(stops) {
  return stops.flatMap(([point, from, until, isClick], index) => {
    const samples = [{ t: from, point, isClick }];
    const [next, arrival] = stops[index + 1] ?? [];
    if (point && next === OFF) samples.push({ t: until, point: OFF });
    for (let t = until; point && next && t < arrival; t += 16) {
      samples.push({
        t,
        point: point.map((start, axis) => start + ((next[axis] - start) * (t - until)) / (arrival - until)),
      });
    }
    return samples;
  });
}

/** The response to speech whose final result has just come. */
function speak({ began, ended, results }, stops, talk = opening()) {
  const zero = performance.now() - results.at(-1).t;
  const trail = new Trail();
  // Earlier turns were some seconds ago.
  const events = talk.stage.events.map((event) => ({ ...event, t: event.t - 6000 }));
  let hovered = null;
  for (const { t, point, isClick } of samplesOf(stops)) {
    const id = point && pieceAt(talk.stage.objects, point);
    trail.add({ t: zero + t, id, point, isClick });
    if (id !== hovered) events.push({ type: "hover", t: performance.timeOrigin + zero + t, ids: id ? [id] : [] });
    hovered = id;
  }
  const hovering = { ...talk, stage: { ...talk.stage, events: events.sort((a, b) => a.t - b.t) } };
  const late = results.map(({ t, text }) => ({ t: zero + t, text }));
  return operator.hearSpoken(hovering, { began: zero + began, ended: zero + ended, results: late }, trail);
}

const isAt = ({ talk }, id, [x, y]) => Math.hypot(centreIn(talk, id)[0] - x, centreIn(talk, id)[1] - y) < 25;
const hasMoved = ({ talk }) => talk.turns.length > 0;

test("これ and ここ get the pointer of their own moments, whatever the recogniser's delay", () => {
  const pointing = new Map([
    [
      BRISK,
      [
        [BLUE, -600, 400],
        [SPOT, 750],
      ],
    ],
    [
      SLOW,
      [
        [BLUE, -300, 900],
        [SPOT, 1700],
      ],
    ],
    [
      ENGLISH,
      [
        [BLUE, 100, 650],
        [SPOT, 1100],
      ],
    ],
  ]);
  for (const [words, stops] of pointing) {
    for (const delay of [200, 500, 900]) {
      assert.ok(isAt(speak(recognise(words, delay), stops), "2", SPOT), `${words}, ${delay} ms`);
    }
  }
});

test("where the pointer has gone by the time of the result does not matter", () => {
  for (const later of [RED, OTHER_SPOT, OFF]) {
    const stops = [
      [BLUE, -600, 400],
      [SPOT, 750, 1500],
      [later, 1800],
    ];
    assert.ok(isAt(speak(recognise(BRISK, 500), stops), "2", SPOT), `${later}`);
  }
});

test("no delay, cough or wandering pointer makes it move the wrong piece, or to the wrong place", () => {
  const counts = { right: 0, asked: 0 };
  for (const words of [BRISK, SLOW, ENGLISH]) {
    const [[, thisAt], [, hereAt, end]] = words.slice(-2);
    for (const delay of [200, 500, 900, 1400, 2000]) {
      for (const options of [{}, { hasInterim: false }, { began: -1500 }]) {
        for (const later of [SPOT, RED, OTHER_SPOT, OFF]) {
          const before = [SQUARE, -3000, thisAt - 700];
          const stops = [before, [BLUE, thisAt - 300, thisAt + 350], [SPOT, hereAt, end + 100], [later, end + 400]];
          const response = speak(recognise(words, delay, options), stops);
          const title = JSON.stringify({ words, delay, options, later });
          assert.ok(hasMoved(response) ? isAt(response, "2", SPOT) : response.reply.kind === "unsure", title);
          counts[hasMoved(response) ? "right" : "asked"]++;
        }
      }
    }
  }
  assert.ok(counts.right > 0 && counts.asked > 0);
});

test("in doubt it offers the likeliest reading, which a yes carries out and a no drops", () => {
  const stops = [
    [BLUE, -600, 400],
    [SPOT, 750, 1250],
    [OTHER_SPOT, 1400],
  ];
  const offer = speak(recognise(BRISK, 900), stops);
  assert.equal(offer.reply.kind, "unsure");
  assert.ok(!hasMoved(offer));
  assert.ok(isAt(speak(recognise([["はい", 0, 300]], 500), [[RED, -500]], offer.talk), "2", SPOT));
  assert.ok(!hasMoved(say(offer.talk, "いいえ")));
  const again = speak(
    recognise(BRISK, 500),
    [
      [RED, -600, 400],
      [OTHER_SPOT, 750],
    ],
    offer.talk,
  );
  assert.ok(isAt(again, "1", OTHER_SPOT) && isAt(again, "2", BLUE));
});

test("a word keeps its time when the recogniser rewrites the text", () => {
  const texts = {
    950: "これお",
    1650: "これ を ここ に",
    2300: "これ を ここ に おいて",
    3400: "これをここに置いて。",
  };
  const results = Object.entries(texts).map(([t, text]) => ({ t: Number(t), text }));
  const stops = [
    [BLUE, -600, 400],
    [SPOT, 750, 1700],
    [RED, 2000],
  ];
  assert.ok(isAt(speak({ began: 100, ended: 2100, results }, stops), "2", SPOT));
  assert.ok(isAt(speak({ began: 100, ended: 2100, results: results.slice(0, 3) }, stops), "2", SPOT));
});

test("it asks where if ここ is said off the board, and a marked spot is ここ", () => {
  const stops = [
    [BLUE, -600, 700],
    [OFF, 700],
  ];
  const asked = speak(recognise(SLOW, 500), stops);
  assert.equal(notation(asked.reply), "lack spot");
  assert.ok(isAt(operator.point(asked.talk, [], SPOT), "2", SPOT));
  assert.ok(isAt(speak(recognise(SLOW, 500), stops, operator.point(opening(), [], SPOT).talk), "2", SPOT));
});

test("it asks where if the pointer has not left the piece", () => {
  assert.equal(notation(speak(recognise(BRISK, 500), [[BLUE, -600]]).reply), "lack spot");
  assert.ok(isAt(speak(recognise(BRISK, 500), [[BLUE, -600]], operator.point(opening(), [], SPOT).talk), "2", SPOT));
});

test("a finger's taps point, however short", () => {
  const stops = [
    [BLUE, 100, 110, true],
    [OFF, 110],
    [SPOT, 1950, 1960, true],
    [OFF, 1960],
  ];
  assert.ok(isAt(speak(recognise(SLOW, 500), stops, operator.point(opening(), [], SPOT).talk), "2", SPOT));
});

test("an instruction that a pause cuts in two is still carried out", () => {
  const named = speak(recognise([["これを", 0, 450]], 500), [[BLUE, -600]]);
  assert.ok(isAt(speak(recognise([["ここに", 0, 450]], 500), [[SPOT, -600]], named.talk), "2", SPOT));
});

test("words that need no pointing are not asked about, and too many are refused", () => {
  const wandering = [
    [RED, -500, 0],
    [SQUARE, 300, 550],
    [SPOT, 800, 1100],
    [BLUE, 1400],
  ];
  const words = [
    ["緑の三角を", 0, 800],
    ["回して", 800, 1300],
  ];
  assert.equal(
    notation(speak(recognise(words, 900), wandering).reply),
    notation(say(opening(), "緑の三角を回して").reply),
  );
  assert.equal(speak(recognise([["回して".repeat(101), 0, 9000]], 500), wandering).reply.kind, "tooLong");
});
