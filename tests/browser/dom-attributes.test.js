// What `kosoado/dom` says of an element.
import assert from "node:assert/strict";
import { openBody } from "./dom-page.js";
import { browserTest } from "./harness.js";

const PIXEL = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'/>";

/** Each case is some markup, and attributes of its element that has the id `it`. `undefined` is one that it lacks. */
function testAttributes(title, cases) {
  browserTest(title, async (context) => {
    const page = await openBody(context, "<body>");
    for (const [markup, expected] of cases) {
      const attributes = await page.evaluate((markup) => {
        document.body.setHTMLUnsafe(markup);
        return sceneOf("#it").objects[0].attributes;
      }, markup);
      const compared = Object.fromEntries(Object.keys(expected).map((key) => [key, attributes[key]]));
      assert.deepEqual(compared, expected, markup);
    }
  });
}

testAttributes("an element has its accessible name and role", [
  [`<p id=a>Delete</p><p id=b>photo</p><button id=it aria-labelledby="a b">x</button>`, { label: "Delete photo" }],
  [`<a id=it href=#><img alt=Home src="${PIXEL}"></a>`, { type: "link", label: "Home" }],
  [`<img id=it alt=Cat src="${PIXEL}">`, { type: "image", label: "Cat" }],
  [
    `<label>Country <select id=it><option>Japan<option>Peru</select></label>`,
    { type: "combobox", label: "Country", description: "Japan" },
  ],
  [
    `<label for=it>備考</label><textarea id=it>秘密</textarea>`,
    { type: "textbox", label: "備考", description: undefined },
  ],
  [
    `<form><input id=it type=password value=secret placeholder=PIN autocomplete=current-password></form>`,
    { type: "textbox", label: "PIN", description: "password" },
  ],
  [`<input id=it type=submit value=送信>`, { type: "button", label: "送信" }],
  [`<div id=it role="switch checkbox" aria-label=Wi-Fi>.</div>`, { type: "switch", label: "Wi-Fi" }],
  [`<svg><rect id=it width=9 height=9><title>March</title></rect></svg>`, { type: "rect", label: "March" }],
  [`<p><template shadowrootmode=open><button id=it><slot></slot></button></template>Save</p>`, { label: "Save" }],
]);

testAttributes("a container is named by its heading or its first words", [
  [
    `<article id=it><p>4.8</p><h3>Desk lamp</h3><p>$35</p><button>Add</button><p hidden>Sold out</p></article>`,
    { type: "article", label: "Desk lamp", description: "4.8; $35" },
  ],
  [
    `<table><tr id=it><td>12<td>Mori<td>Sales<td><button>Edit</button></table>`,
    { type: "row", label: "Mori", description: "12; Sales" },
  ],
  [`<ul><li id=it>Buy <b>milk</b><br>today</ul>`, { type: "listitem", label: "Buy milk", description: "today" }],
  [`<ul id=it><li>Tea<li>Milk</ul>`, { label: undefined, description: "Tea; Milk" }],
  [`<div id=it class="product-card wide">Mug</div>`, { type: "div", label: "Mug", description: "product card" }],
  [`<p id=it>${"𠮷".repeat(500)}</p>`, { label: "𠮷".repeat(200), description: undefined }],
]);

testAttributes("an element's secondary words are its description", [
  [`<button id=it title="Saves a draft">Save</button>`, { label: "Save", description: "Saves a draft" }],
  [`<input id=it aria-label=To placeholder="Name or address">`, { label: "To", description: "Name or address" }],
  [`<button id=it class="btn px-2"><i class="fa-solid fa-trash-can"></i></button>`, { description: "trash can icon" }],
  [
    `<button id=it aria-label=Settings><svg><use href="#icon-gear"/></svg></button>`,
    { label: "Settings", description: "icon gear" },
  ],
]);

const ROWS = `<tr><td>Kato<td><button>Edit</button><tr><td>Mori<td>Sales<td><button id=it>Edit</button><button>Delete</button>`;
const card = (name, id) => `<div class=card><div>${name}</div><div><b>$5</b> <button ${id}>Add</button></div></div>`;

testAttributes("a control knows its row, card or section", [
  [`<table>${ROWS}</table>`, { label: "Edit", within: "Mori; Sales" }],
  [`<h1>Staff</h1><section><h2>Admins</h2><table>${ROWS}</table></section>`, { within: "Mori; Admins; Sales" }],
  [`<div>${card("Mug", "")}${card("Pen", "id=it")}</div>`, { within: "Pen; $5" }],
  [`<fieldset><legend>Billing</legend><label>City <input id=it></label><p>Zip</p></fieldset>`, { within: "Billing" }],
  [`<h2>Sound</h2><button>Reset</button><h2>Display</h2><button id=it>Reset</button>`, { within: "Display" }],
  [`<nav aria-label=Folders><ul><li><a id=it href=#>Inbox</a><li>Sent</ul></nav>`, { within: "Folders" }],
  [
    `<ul><li>Tea <span><template shadowrootmode=open><button id=it>Buy</button></template></span></ul>`,
    { within: "Tea" },
  ],
  [`<div class=box><p>Cart</p><input id=it></div><div class=box><h2>Help</h2><input></div>`, { within: undefined }],
  [`<div><h1>Shop</h1><input id=it></div><div hidden><h1>Help</h1><input></div>`, { within: undefined }],
  [`<button id=it>Open</button><button>Save</button>`, { within: undefined }],
]);

testAttributes("an element has its colour, its states and its data", [
  [`<p id=it style="background: color(srgb 1 0 0)">a</p>`, { color: "color(srgb 1 0 0)" }],
  [`<p id=it style="background: linear-gradient(to right, red, blue)">a</p>`, { color: "rgb(255, 0, 0)" }],
  [`<p id=it style="background: oklch(0.6 0.2 30 / 0)">a</p>`, { color: undefined }],
  [`<a id=it style="color: red">a</a>`, { color: "rgb(255, 0, 0)" }],
  [`<p style="color: navy"><input id=it type=checkbox></p>`, { color: undefined }],
  [`<input id=it type=radio style="accent-color: red">`, { color: "rgb(255, 0, 0)" }],
  [`<svg><circle id=it r=9 fill=blue /></svg>`, { color: "rgb(0, 0, 255)" }],
  [`<svg><g id=it><circle r=9 fill=none stroke=lime /></g></svg>`, { color: "rgb(0, 255, 0)" }],
  [`<fieldset disabled><input id=it type=checkbox checked></fieldset>`, { state: "checked disabled" }],
  [`<button id=it role=switch aria-checked=false>a</button>`, { state: "unchecked off" }],
  [`<button id=it>a</button>`, { state: undefined }],
  [
    `<button id=it data-type=danger data-unit-price=5>a</button>`,
    { type: "button", dataType: "danger", unitPrice: "5" },
  ],
]);
