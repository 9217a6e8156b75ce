// Keeps one large download in the browser's Cache Storage, since HTTP caches often pass over a file of its size.

const CACHE = "kosoado";
const VERSION = "x-kosoado-version";

/** A page that is not secure has no `caches`, and in a sandboxed frame it throws. */
const openCache = () =>
  Promise.resolve()
    .then(() => caches.open(CACHE))
    .catch(() => undefined);

/**
 * What the server says of the file now: `undefined` if it is out of service, and `null` if it does not say.
 * @param {string} url
 */
async function versionOf(url) {
  const reply = await fetch(url, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  if (!reply || reply.status === 429 || reply.status > 501) return undefined;
  const marks = ["etag", "last-modified", "content-length"].map((name) => reply.headers.get(name));
  return reply.ok && marks.some(Boolean) ? marks.join() : null;
}

/**
 * The kept copy if it is current, or else a download, which the caller may `keep` once it has proved sound.
 * @param {string} url
 * @param {(url: string, options?: RequestInit) => Promise<Uint8Array>} download
 * @returns {Promise<import("./source.js").Contents>}
 */
export async function keptOrDownloaded(url, download) {
  const cache = await openCache();
  if (!cache) return { bytes: await download(url) };
  const [kept, version] = await Promise.all([cache.match(url).catch(() => undefined), versionOf(url)]);
  const isCurrent = version === undefined || version === kept?.headers.get(VERSION);
  const keptBytes = isCurrent && (await kept?.arrayBuffer().catch(() => undefined));
  if (keptBytes) return { bytes: new Uint8Array(keptBytes) };
  if (!version) return { bytes: await download(url) };

  // The HTTP cache might still hold the version before.
  const bytes = await download(url, { cache: "no-store" });
  const replace = async () => {
    for (const old of await cache.keys()) await cache.delete(old);
    await cache.put(url, new Response(/** @type {BufferSource} */ (bytes), { headers: { [VERSION]: version } }));
  };
  // Where the storage is full, nothing is kept.
  return { bytes, keep: () => replace().catch(() => {}) };
}
