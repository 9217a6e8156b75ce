export type Source = string | URL | ArrayBuffer | ArrayBufferView;
export type Contents = {
    bytes: Uint8Array;
    keep?: () => Promise<void>;
};
export declare const isInNode: () => boolean;
/**
 * The source's URL or path, if it has one.
 * @param {unknown} source
 */
export declare function addressOf(source: unknown): string | undefined;
/**
 * The address of one of the package's own files.
 * @param {URL} url Written as `new URL(path, import.meta.url)`, which a bundler rewrites.
 */
export declare function packaged(url: URL): string;
/**
 * @param {Source} source
 * @param {(url: string) => Promise<Contents>} [get] Gets what is not at hand.
 * @returns {Promise<Contents>}
 */
export declare function readSource(source: Source, get?: (url: string) => Promise<Contents>): Promise<Contents>;
