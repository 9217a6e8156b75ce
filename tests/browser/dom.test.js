// How a `PageDialogue` follows a page.
import assert from "node:assert/strict";
import { openBody } from "./dom-page.js";
import { browserTest } from "./harness.js";

const TOOLBAR = `<input id=box> <p><button id=open>開く</button> <button id=save>保存</button> <button id=print>印刷</button>
  <button id=delete style="background: #d02020">削除</button></p>`;
const NAMES = ["Abe", "Baba", "Chiba", "Doi", "Endo", "Fujii"];
const column = (height) =>
  NAMES.map((name) => `<button id=${name} style="display: block; height: ${height}px">${name}</button>`).join("");

/** `meant(text)` gives the `id` attributes of the elements that a dialogue, the page's `dialogue`, takes it for. */
async function talkTo(context, body, selector = "button") {
  const page = await openBody(context, body);
  await page.evaluate((selector) => {
    window.dialogue = new PageDialogue(selector);
  }, selector);
  const meant = (text) => page.evaluate((text) => dialogue.resolve(text).elements.map(({ id }) => id), text);
  return { page, meant };
}

browserTest("scores may name elements that are out of view", async (context) => {
  const { page } = await talkTo(context, column(2000));
  const found = await page.evaluate(() => {
    const [first, last] = dialogue.idsOf([$("#Abe"), $("#Fujii")]);
    return dialogue.resolve("the zebra", { scores: { zebra: { [first]: 0, [last]: 1 } } }).elements[0].id;
  });
  assert.equal(found, "Fujii");
});

browserTest("buttons are found by label, place, colour and pointer", async (context) => {
  const { page, meant } = await talkTo(context, TOOLBAR);
  assert.deepEqual(await meant("保存ボタン"), ["save"]);
  assert.deepEqual(await meant("保存の右のボタン"), ["print"]);
  assert.deepEqual(await meant("the red one"), ["delete"]);
  await page.hover("#print");
  await page.focus("#box");
  assert.deepEqual(await meant("これ"), ["print"]);
});

browserTest("fields and cards are found by the everyday words for their roles", async (context) => {
  const body = `<select id=list><option>a</select> <input id=search type=search> <article id=card>Mug</article>`;
  const { meant } = await talkTo(context, body, "[id]");
  assert.deepEqual(await meant("the dropdown"), ["list"]);
  assert.deepEqual(await meant("入力欄"), ["search"]);
  assert.deepEqual(await meant("the card"), ["card"]);
});

browserTest("a colour is known in every space that a browser computes it in", async (context) => {
  const colors = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "gray"];
  const { page, meant } = await talkTo(context, colors.map((color) => `<button id=${color}>.</button>`).join(""));
  const rgbSpaces = ["srgb", "srgb-linear", "display-p3", "a98-rgb", "prophoto-rgb", "rec2020"];
  const notations = [
    ...rgbSpaces.map((space) => `color(from COLOR ${space} r g b)`),
    ...["xyz-d50", "xyz-d65"].map((space) => `color(from COLOR ${space} x y z / 0.9)`),
    ...["lab", "lch", "oklab", "oklch"].map((space) => `color-mix(in ${space}, COLOR, COLOR)`),
  ];
  for (const notation of notations) {
    const paint = (buttons, notation) => {
      for (const button of buttons) button.style.background = notation.replaceAll("COLOR", button.id);
    };
    await page.$$eval("button", paint, notation);
    for (const color of colors) assert.deepEqual(await meant(`the ${color} one`), [color], notation);
  }
});

browserTest("one dialogue follows new, moved, renamed and removed elements, and keeps its history", async (context) => {
  const { page, meant } = await talkTo(context, TOOLBAR);
  await page.evaluate("window.first = dialogue.dialogue");
  await page.click("#save");
  await page.mouse.move(600, 500);
  await page.evaluate(() => $("#open").insertAdjacentHTML("beforebegin", "<button id=new>新規</button>"));
  assert.deepEqual(await meant("一番左"), ["new"]);
  await page.evaluate(() => $("p").append($("#new")));
  assert.deepEqual(await meant("一番右"), ["new"]);
  await page.evaluate(() => {
    $("#save").textContent = "送信";
    $("#open").remove();
  });
  assert.deepEqual(await meant("送信"), ["save"]);
  assert.deepEqual(await meant("一番左"), ["save"]);
  assert.deepEqual(await meant("さっきクリックしたボタン"), ["save"]);
  assert.ok(await page.evaluate("first === dialogue.dialogue"));
});

const CHANGING = `<style>.later { display: none } #more:checked ~ ul .later { display: block }</style>
  <input id=more type=checkbox> <input id=copies value=2> <span id=far>Print</span> <div id=host></div>
  <ul><li><p id=owner>Kato</p><p class=later>Admin</p><button>Edit</button></ul>
  <button aria-labelledby="far copies">.</button> <div role=button>Wait <input id=days value=1> days</div>
  <select><option>Red<option>Blue</select> <button id=plain>Save</button>
  <label for=order>Order <input id=cups value=1></label> <button id=order>.</button>
  <ul><li aria-labelledby=task><textarea id=task>Wash</textarea> <button>Done</button></ul>
  <ul><li><b id=room>Hall</b> <b id=wing style="display: contents">East</b> <button>Book</button></ul>
  <div role=button id=slotted aria-label=Player>Pause</div>`;
const CHANGES = [
  `$("#owner").firstChild.data = "Mori"`,
  `$("#plain").dataset.price = 5`,
  `$("#far").textContent = "Scan"`,
  `$("#more").checked = true`,
  `$("#copies").value = 3`,
  `$("#days").value = 9`,
  `$("select").selectedIndex = 1`,
  `document.styleSheets[0].insertRule("#owner { visibility: hidden }")`,
  `document.styleSheets[0].insertRule("#plain { background: red }")`,
  `$("#host").attachShadow({ mode: "open" }).innerHTML = "<button>Open</button>"`,
  `$("#host").shadowRoot.firstChild.firstChild.data = "Close"`,
  `$("#cups").value = 4`,
  `$("#task").value = "Dry"`,
  `document.styleSheets[0].insertRule("#room { display: block }")`,
  `document.styleSheets[0].insertRule("#wing { display: none !important }")`,
  `$("#slotted").attachShadow({ mode: "open", slotAssignment: "manual" }).innerHTML = "<slot>Play</slot>"`,
  `$("#slotted").shadowRoot.firstChild.assign($("#slotted").firstChild)`,
];

browserTest("a dialogue sees each change as a fresh reading does, also one that is no mutation", async (context) => {
  const page = await openBody(context, CHANGING);
  await page.evaluate(() => {
    const selector = "button, input, select, [role=button]";
    let seen = [];
    const attributes = (element) => seen[seen.push(attributesOf(element)) - 1];
    const dialogue = new PageDialogue(selector, { attributes });
    window.read = () => {
      seen = [];
      dialogue.resolve("");
      return { seen, fresh: sceneOf(selector).objects.map((object) => object.attributes) };
    };
  });
  for (const change of CHANGES) {
    const [before, after] = await page.evaluate(`[read(), (${change}, read())]`);
    assert.notDeepEqual(after.seen, before.seen, change);
    assert.deepEqual(after.seen, after.fresh, change);
  }
  // The observer is told of this one before the next reading.
  await page.evaluate(`void ($("#plain").firstChild.data = "Send")`);
  assert.ok((await page.evaluate("read().seen")).some(({ label }) => label === "Send"));
});

browserTest("the texts of a page that has not changed are not read again", async (context) => {
  const { page } = await talkTo(context, TOOLBAR);
  const reads = await page.evaluate(() => {
    let count = 0;
    Object.defineProperty($("#save"), "innerText", { get: () => `保存${count++}` });
    dialogue.resolve("保存");
    const unchanged = count;
    $("#open").remove();
    dialogue.resolve("保存");
    return [unchanged, count];
  });
  assert.deepEqual(reads, [0, 1]);
});

browserTest(
  "an element that is rendered again keeps its history, and its neighbour does not get it",
  async (context) => {
    const { page } = await talkTo(context, "<ul></ul>");
    const render = (names, count) =>
      page.evaluate(
        (rows) => {
          $("ul").innerHTML = rows;
          // So that the dialogue sees each state of the list.
          dialogue.resolve("");
        },
        names.map((name) => `<li><p>${name}</p><p>${count} unread</p><button>Edit</button>`).join(""),
      );
    const rowClicked = () =>
      page.evaluate(() => dialogue.resolve("the one I clicked").elements[0]?.parentElement.firstChild.textContent);
    await render(["Kato", "Mori", "Sato"], 1);
    await page.click("li:nth-child(2) button");
    await page.mouse.move(600, 500);
    await render(["Kato", "Mori", "Sato"], 1);
    assert.equal(await rowClicked(), "Mori");
    await render([], 1);
    await render(["Sato", "Kato", "Mori"], 2);
    assert.equal(await rowClicked(), "Mori");
    await render(["Sato", "Kato", "Ueda"], 2);
    assert.equal(await rowClicked(), undefined);
  },
);

browserTest("what is hidden or inert is not the top one", async (context) => {
  const { page, meant } = await talkTo(context, `<div id=around></div>${column(30)}`);
  const ways = [
    "<p hidden>BUTTON</p>",
    "<p style='visibility: hidden'>BUTTON</p>",
    "<p style='opacity: 0'>BUTTON</p>",
    "<p inert>BUTTON</p>",
    "<p style='height: 0; overflow: hidden'>BUTTON</p>",
    "<p style='position: absolute; top: -99px'>BUTTON</p>",
    "<details>BUTTON</details>",
  ];
  const put = (way) => page.$eval("#around", (around, markup) => around.setHTMLUnsafe(markup), way);
  await put("<p><button id=extra>Extra</button></p>");
  assert.deepEqual(await meant("the top one"), ["extra"]);
  for (const way of ways) {
    await put(way.replace("BUTTON", "<button id=extra>Extra</button>"));
    assert.deepEqual(await meant("the top one"), ["Abe"], way);
  }
});

browserTest("a restyled checkbox is where its label is", async (context) => {
  const body = `<label><input id=a type=checkbox hidden>Tea</label> <label><input id=b type=checkbox>Milk</label>`;
  assert.deepEqual(await (await talkTo(context, body, "input")).meant("the left one"), ["a"]);
});

browserTest("what is behind a modal dialog is left out, and has its history afterwards", async (context) => {
  const dialogs = `<dialog><button id=yes>Yes</button></dialog>
    <div role=dialog aria-modal=true hidden><button id=ok>OK</button></div>`;
  const { page, meant } = await talkTo(context, column(30) + dialogs);
  await page.click("#Chiba");
  await page.mouse.move(600, 700);
  await page.evaluate(() => $("dialog").showModal());
  assert.deepEqual(await meant("the top one"), ["yes"]);
  await page.evaluate(() => $("dialog").close());
  await page.evaluate(() => $("[aria-modal]").removeAttribute("hidden"));
  assert.deepEqual(await meant("the top one"), ["ok"]);
  await page.evaluate(() => $("[aria-modal]").remove());
  assert.deepEqual(await meant("the top one"), ["Abe"]);
  assert.deepEqual(await meant("the one I clicked"), ["Chiba"]);
});

for (const [scroller, body, offset] of [
  ["html", column(400), 810],
  ["div", `<div style="height: 100px; overflow: auto">${column(50)}</div>`, 105],
]) {
  browserTest(`what ${scroller} has scrolled out of view is not the top one, but can be named`, async (context) => {
    const { page, meant } = await talkTo(context, body);
    await page.evaluate(() => dialogue.mention([$("#Baba")]));
    await page.$eval(scroller, (element, offset) => element.scrollTo(0, offset), offset);
    assert.deepEqual(await meant("the top one"), ["Chiba"]);
    assert.deepEqual(await meant("the bottom one"), ["Endo"]);
    assert.deepEqual(await meant("Abe"), ["Abe"]);
    assert.deepEqual(await meant("the Fujii button"), ["Fujii"]);
    assert.deepEqual(await meant("it"), ["Baba"]);
    assert.match(await page.evaluate(() => dialogue.describe([$("#Abe")], { language: "en" }).text), /Abe/);
    const labels = (options) =>
      page.evaluate((options) => sceneOf("button", options).objects.map(({ attributes }) => attributes.label), options);
    assert.deepEqual(await labels({}), ["Chiba", "Doi", "Endo"]);
    assert.deepEqual(await labels({ outOfView: true }), NAMES);
  });
}

browserTest("a label that is also a verb is found out of view, and a tie in view stays a tie", async (context) => {
  const row = (...names) =>
    `<p style="height: 900px">${names.map((name) => `<button id=${name}>${name}</button>`).join("")}</p>`;
  const { page, meant } = await talkTo(context, row("Remove") + row("Open", "Save", "Print"));
  await page.evaluate(() => $("#Open").scrollIntoView({ block: "center" }));
  assert.deepEqual(await meant("the remove button"), ["Remove"]);
  assert.match(`${await meant("the top one")}`, /^(Open|Save|Print)$/);
});

browserTest("the focus or the pointer has the attention, whichever moved last", async (context) => {
  const { page, meant } = await talkTo(context, TOOLBAR);
  await page.hover("#delete");
  await page.focus("#open");
  await page.keyboard.press("Tab");
  assert.deepEqual(await meant("これ"), ["save"]);
  await page.focus("#box");
  assert.deepEqual(await meant("これ"), ["save"]);
  await page.hover("#print");
  assert.deepEqual(await meant("これ"), ["print"]);
});

browserTest("open shadow roots are searched, and their clicks and focus count", async (context) => {
  const shadow = (inside) => `<div><template shadowrootmode=open>${inside}</template></div>`;
  const { page, meant } = await talkTo(context, `<button id=outer>Help</button>${shadow(shadow(column(30)))}`);
  assert.deepEqual(await meant("the Doi button"), ["Doi"]);
  await page.click("pierce/#Baba");
  await page.keyboard.press("Tab");
  assert.deepEqual(await meant("the one I clicked"), ["Baba"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  assert.deepEqual(await meant("this one"), ["Endo"]);
});

browserTest("a page's scene is plain data for resolve", async (context) => {
  const page = await openBody(context, TOOLBAR);
  const scene = await page.evaluate(() => sceneOf(document.querySelectorAll("button"), { id: ({ id }) => id }));
  assert.deepEqual(await page.evaluate((scene) => resolve("保存の右", scene).ids, scene), ["print"]);
  assert.deepEqual(await page.evaluate(() => resolve("保存の右", sceneOf("button")).ids), ["2"]);
});

browserTest("bad input is refused by name, and the dialogue goes on", async (context) => {
  const page = await openBody(context, `${TOOLBAR}<button id=gone hidden></button>`);
  const results = await page.evaluate(() => {
    let price = 1;
    const dialogue = new PageDialogue("button", { attributes: (element) => ({ ...attributesOf(element), price }) });
    const resolveAt = (newPrice) => {
      price = newPrice;
      return dialogue.resolve("保存").elements[0].id;
    };
    const calls = [
      () => new PageDialogue("button["),
      () => sceneOf([1]),
      () => dialogue.mention([$("#gone")]),
      () => resolveAt(Number.NaN),
      () => resolveAt(2),
    ];
    return calls.map((call) => {
      try {
        return call();
      } catch ({ code }) {
        return code;
      }
    });
  });
  assert.deepEqual(results, ["invalid_argument", "invalid_argument", "unknown_id", "invalid_scene", "save"]);
});
