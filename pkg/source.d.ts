export type Source = string | URL | ArrayBuffer | ArrayBufferView;
/** @typedef {string | URL | ArrayBuffer | ArrayBufferView} Source A URL or bytes; in Node, also a path. */
/**
 * @param {unknown} source
 * @returns {source is string | URL}
 */
export declare const isAddress: (source: unknown) => source is string | URL;
/**
 * @param {Source} source
 * @param {(url: string) => Promise<Uint8Array>} download Gets what is not at hand.
 * @returns {Promise<Uint8Array>}
 */
export declare function readSource(source: Source, download: (url: string) => Promise<Uint8Array>): Promise<Uint8Array>;
