import { language } from "../texts.js";
import { en } from "./texts/en.js";
import { ja } from "./texts/ja.js";

export const playTexts = { en, ja };

/** The game's texts, in the page's language. */
export const phrases = () => playTexts[language()];
