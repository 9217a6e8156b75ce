// The page around the views: which one shows, and in which language.

import { messageOf } from "../../js/errors.js";
import init from "../../js/index.js";
import { byId, setAttributes } from "../shared/elements.js";
import { preferredLanguage, rememberLanguage, translate } from "../shared/language.js";
import { AnaphoraView } from "./anaphora/view.js";
import { playTexts } from "./play/texts.js";
import { PlayView } from "./play/view.js";
import { ReferenceView } from "./reference/view.js";
import { shopTexts } from "./shop/texts.js";
import { ShopView } from "./shop/view.js";
import { language, texts, words } from "./texts.js";
import { part } from "./widgets.js";

/** @typedef {{ translate: () => void }} View */

/**
 * Each is opened when it is first shown: the last two download models.
 * @type {Record<string, () => Promise<View>>}
 */
const OPENERS = {
  play: () => PlayView.open(init()),
  pointing: () => init().then(() => new ReferenceView()),
  page: () => init().then(() => new ShopView()),
  omissions: async () => new AnaphoraView(),
};
/** @type {Map<string, View | undefined>} */
const views = new Map();
const otherLanguage = () => (language() === "ja" ? "en" : "ja");

/** @param {import("../shared/language.js").Language} chosen */
function showLanguage(chosen) {
  translate(document, texts, chosen);
  translate(part("game"), playTexts, chosen);
  translate(part("page-view"), shopTexts, chosen);
  document.title = words().title;
  byId("annotate", HTMLAnchorElement).search = `?lang=${chosen}`;
  part("language").lang = otherLanguage();
  part("language").textContent = texts[otherLanguage()].languageName;
  for (const view of views.values()) view?.translate();
}

async function showView() {
  const name = Object.keys(OPENERS).find((known) => location.hash === `#${known}`) ?? "play";
  for (const view of document.querySelectorAll("[data-view]")) {
    setAttributes(view, { hidden: view.getAttribute("data-view") !== name });
  }
  for (const link of document.querySelectorAll("nav a")) {
    setAttributes(link, { "aria-current": link.getAttribute("href") === `#${name}` && "page" });
  }
  part("page-error").textContent = "";
  if (views.has(name)) return;
  views.set(name, undefined);
  try {
    views.set(name, await OPENERS[name]());
  } catch (error) {
    views.delete(name);
    part("page-error").textContent = messageOf(error);
  }
}

part("language").addEventListener("click", () => {
  showLanguage(otherLanguage());
  rememberLanguage(language());
});
addEventListener("hashchange", showView);
showLanguage(preferredLanguage());
showView();
