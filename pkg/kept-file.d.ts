/**
 * The kept copy if it is current, or else a download, which the caller may `keep` once it has proved sound.
 * @param {string} url
 * @param {(url: string, options?: RequestInit) => Promise<Uint8Array>} download
 * @returns {Promise<import("./source.js").Contents>}
 */
export declare function keptOrDownloaded(url: string, download: (url: string, options?: RequestInit) => Promise<Uint8Array>): Promise<import("./source.js").Contents>;
