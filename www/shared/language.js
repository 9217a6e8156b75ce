// Japanese or English. The choice lives in the address, so that it survives a reload and travels with a link.

/** @typedef {"ja" | "en"} Language */

/**
 * The address's `?lang=`, or else the first of the two among the browser's languages.
 * @returns {Language}
 */
export function preferredLanguage() {
  const tags = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
  const known = tags.map((tag) => tag.toLowerCase().split("-")[0]).find((code) => code === "ja" || code === "en");
  return known ?? "en";
}

/** @param {Language} language */
export function rememberLanguage(language) {
  const address = new URL(location.href);
  address.searchParams.set("lang", language);
  history.replaceState(history.state, "", address);
}

/**
 * Fills the text, `aria-label` and `placeholder` of the elements whose `data-text`, `data-label` and
 * `data-placeholder` name an entry of `texts`.
 * @param {Document | HTMLElement} root
 * @param {Record<Language, Record<string, unknown>>} texts
 * @param {Language} language
 */
export function translate(root, texts, language) {
  (root instanceof Document ? root.documentElement : root).lang = language;
  /** @type {Record<string, (element: Element, text: string) => void>} */
  const fillers = {
    "data-text": (element, text) => element.replaceChildren(text),
    "data-label": (element, text) => element.setAttribute("aria-label", text),
    "data-placeholder": (element, text) => element.setAttribute("placeholder", text),
  };
  for (const [attribute, fill] of Object.entries(fillers)) {
    for (const element of root.querySelectorAll(`[${attribute}]`)) {
      const text = texts[language][element.getAttribute(attribute) ?? ""];
      if (typeof text === "string") fill(element, text);
    }
  }
}
