export type Progress = {
    loaded: number;
    total: number | null;
};
/**
 * The body of a successful reply, whatever its media type. Fails with `fetch_failed` or `limit_exceeded`.
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Uint8Array>}
 */
export declare function download(url: string, options?: RequestInit, onProgress?: (progress: Progress) => void): Promise<Uint8Array>;
