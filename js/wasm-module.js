// Starting a wasm file once, and refusing calls into it until then.
import { failure, messageOf } from "./errors.js";
import { addressOf, packaged, readSource } from "./source.js";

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
  #tooEarly;
  #isReady = false;
  /** @type {{ address?: string, done: Promise<void> } | undefined} */
  #starting;

  /**
   * @param {(options: { module_or_path: BufferSource }) => Promise<unknown>} instantiate The bindings' default export.
   * @param {URL} url The packaged file.
   * @param {() => Error} tooEarly What a call throws before the module has started.
   */
  constructor(instantiate, url, tooEarly) {
    this.#instantiate = instantiate;
    /** Of the packaged file. */
    this.address = packaged(url);
    this.#tooEarly = tooEarly;
  }

  /**
   * Callers share one attempt. If it fails, those that named another source try their own, and so does the next call.
   * @param {import("./source.js").Source} [source]
   * @returns {Promise<void>}
   */
  start(source = this.address) {
    const address = addressOf(source);
    if (this.#starting) {
      const { done } = this.#starting;
      return address && address === this.#starting.address ? done : done.catch(() => this.start(source));
    }
    const done = this.#attempt(source).catch((error) => {
      this.#starting = undefined;
      throw error;
    });
    this.#starting = { address, done };
    return done;
  }

  /** @param {import("./source.js").Source} source */
  async #attempt(source) {
    const { bytes } = await readSource(source);
    try {
      await this.#instantiate({ module_or_path: /** @type {BufferSource} */ (bytes) });
    } catch (error) {
      const file = this.address.split("/").at(-1);
      throw failure("init_failed", `cannot start ${file}: ${whyNotStarted(bytes, error)}`, error);
    }
    this.#isReady = true;
  }

  requireReady() {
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
      this.requireReady();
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
        this.requireReady();
        return Reflect.construct(target, args, newTarget);
      },
      get: (target, key) => {
        const member = Reflect.get(target, key);
        return typeof member === "function" && Object.hasOwn(target, key) ? this.guard(member.bind(target)) : member;
      },
    });
  }
}
