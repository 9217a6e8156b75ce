// Starting a wasm file once, and refusing calls into it until then.
import { failure, messageOf } from "./errors.js";
import { readSource } from "./source.js";

/**
 * Reads the whole reply rather than streaming it, so that any media type will do.
 * @param {string} url
 */
async function download(url) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    // Browsers do not tell a script why a request was refused.
    const hint =
      error instanceof TypeError ? "; check the network, CORS and the Content-Security-Policy's connect-src" : "";
    throw failure("fetch_failed", `cannot fetch ${url}: ${messageOf(error)}${hint}`, error);
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {unknown} error
 */
function whyNotStarted(bytes, error) {
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    return "the file is an HTML page, not WebAssembly; check the address";
  }
  if (/Content.Security.Policy|CSP/i.test(messageOf(error))) {
    return "the page's Content-Security-Policy blocks WebAssembly; add 'wasm-unsafe-eval' to script-src";
  }
  return messageOf(error);
}

export class WasmModule {
  #instantiate;
  #url;
  #tooEarly;
  #isReady = false;
  /** @type {Promise<void> | undefined} */
  #starting;

  /**
   * @param {(options: { module_or_path: BufferSource }) => Promise<unknown>} instantiate The bindings' default export.
   * @param {URL} url The packaged file.
   * @param {() => Error} tooEarly What a call throws before the module has started.
   */
  constructor(instantiate, url, tooEarly) {
    this.#instantiate = instantiate;
    this.#url = url;
    this.#tooEarly = tooEarly;
  }

  /**
   * Callers share one attempt. After a failure, the next call tries again.
   * @param {import("./source.js").Source} [source]
   */
  start(source = this.#url) {
    this.#starting ??= this.#attempt(source).catch((error) => {
      this.#starting = undefined;
      throw error;
    });
    return this.#starting;
  }

  /** @param {import("./source.js").Source} source */
  async #attempt(source) {
    const bytes = await readSource(source, download);
    try {
      await this.#instantiate({ module_or_path: /** @type {BufferSource} */ (bytes) });
    } catch (error) {
      const file = this.#url.pathname.split("/").at(-1);
      throw failure("init_failed", `cannot start ${file}: ${whyNotStarted(bytes, error)}`, error);
    }
    this.#isReady = true;
  }

  #requireReady() {
    if (!this.#isReady) throw this.#tooEarly();
  }

  /**
   * A function of the bindings that throws a coded error until the module has started.
   * @template {Function} F
   * @param {F} binding
   * @returns {F}
   */
  guard(binding) {
    /** @type {Function} */
    const guarded = (/** @type {unknown[]} */ ...args) => {
      this.#requireReady();
      return binding(...args);
    };
    return /** @type {F} */ (guarded);
  }

  /**
   * The same for a class's constructor and static methods.
   * @template {Function} C
   * @param {C} binding
   * @returns {C}
   */
  guardClass(binding) {
    return new Proxy(binding, {
      construct: (target, args, newTarget) => {
        this.#requireReady();
        return Reflect.construct(target, args, newTarget);
      },
      get: (target, key) => {
        const member = Reflect.get(target, key);
        return typeof member === "function" && Object.hasOwn(target, key) ? this.guard(member.bind(target)) : member;
      },
    });
  }
}
