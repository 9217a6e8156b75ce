import type { KeptTexts, Texts } from "./kept-texts.js";
/**
 * @template T
 * @param {() => T} read
 * @param {KeptTexts} [kept] From earlier readings.
 */
export declare function inOneReading<T>(read: () => T, kept?: KeptTexts): T;
/** @type {(element: Element, read: (element: Element) => Texts) => Texts} */
export declare const keptOrRead: (element: Element, read: (element: Element) => Texts) => Texts;
/**
 * A function like `find` that is called once for an element in each reading.
 * @template T
 * @param {(element: Element) => T} find
 * @returns {(element: Element) => T}
 */
export declare const oncePerReading: <T>(find: (element: Element) => T) => (element: Element) => T;
