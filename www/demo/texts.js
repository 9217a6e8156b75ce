import { en } from "./texts/en.js";
import { ja } from "./texts/ja.js";

export const texts = { en, ja };

/** The page's language. */
export const language = () => (document.documentElement.lang === "ja" ? "ja" : "en");

/** The page's texts, in its language. */
export const words = () => texts[language()];
