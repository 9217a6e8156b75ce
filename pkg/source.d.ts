export type Source = string | URL | ArrayBuffer | ArrayBufferView;
/** @typedef {string | URL | ArrayBuffer | ArrayBufferView} Source A URL or bytes; in Node, also a path. */
/**
 * @param {unknown} source
 * @returns {source is string | URL}
 */
export declare const isAddress: (source: unknown) => source is string | URL;
/**
 * Before version 8, Vite's development server moves this script into its cache and leaves the other files behind.
 * @param {string | URL} source
 */
export declare const addressOf: (source: string | URL) => string;
/**
 * @param {Source} source
 * @param {(url: string) => Promise<Uint8Array>} download Gets what is not at hand.
 * @returns {Promise<Uint8Array>}
 */
export declare function readSource(source: Source, download: (url: string) => Promise<Uint8Array>): Promise<Uint8Array>;
