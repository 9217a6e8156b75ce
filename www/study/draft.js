// What a participant has entered on a screen and not yet handed in. It outlives a reload.

import { keep, recall } from "../shared/storage.js";
import { storageKey } from "./identity.js";

/** @typedef {{ recall: <T>() => T | null, keep: (value: unknown) => void }} Draft */

/**
 * The draft of the screen that is about to be shown. That of any other screen is forgotten.
 * @param {string} place Tells one study from another on the same host.
 * @param {string} screen
 * @returns {Draft}
 */
export function openDraft(place, screen) {
  const key = storageKey("draft", place);
  /** @type {() => { screen: string, value: any } | null} */
  const stored = () => recall(key);
  if (stored()?.screen !== screen) forgetDraft(place);
  return { recall: () => stored()?.value ?? null, keep: (value) => keep(key, { screen, value }) };
}

/** @param {string} place */
export const forgetDraft = (place) => keep(storageKey("draft", place), null);
