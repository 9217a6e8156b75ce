// The page around the two views: which one shows, and in which language.

import { messageOf } from "../../js/errors.js";
import init from "../../js/index.js";
import { byId, setAttributes } from "../shared/elements.js";
import { preferredLanguage, rememberLanguage, translate } from "../shared/language.js";
import { AnaphoraView } from "./anaphora/view.js";
import { ReferenceView } from "./reference/view.js";
import { language, texts, words } from "./texts.js";

const languageButton = byId("language", HTMLButtonElement);
const otherLanguage = () => (language() === "ja" ? "en" : "ja");
/** @type {{ pointing?: ReferenceView, omissions?: AnaphoraView }} */
const views = {};

/** @param {import("../shared/language.js").Language} chosen */
function showLanguage(chosen) {
  translate(document, texts, chosen);
  document.title = words().title;
  byId("annotate", HTMLAnchorElement).search = `?lang=${chosen}`;
  languageButton.lang = otherLanguage();
  languageButton.textContent = texts[otherLanguage()].languageName;
  for (const view of Object.values(views)) view.translate();
}

function showView() {
  const name = location.hash === "#omissions" ? "omissions" : "pointing";
  for (const view of document.querySelectorAll("[data-view]")) {
    setAttributes(view, { hidden: view.getAttribute("data-view") !== name });
  }
  for (const link of document.querySelectorAll("nav a")) {
    setAttributes(link, { "aria-current": link.getAttribute("href") === `#${name}` && "page" });
  }
  // Not before it is asked for, because it downloads the models.
  if (name === "omissions") views.omissions ??= new AnaphoraView();
}

languageButton.addEventListener("click", () => {
  showLanguage(otherLanguage());
  rememberLanguage(language());
});
addEventListener("hashchange", showView);
showLanguage(preferredLanguage());
showView();
try {
  await init();
  views.pointing = new ReferenceView();
} catch (error) {
  byId("page-error", HTMLElement).textContent = messageOf(error);
}
