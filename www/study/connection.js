// The socket to the server. An act is kept until it is acknowledged, and sent again after a reconnection or a reload.

import { clock } from "./clock.js";
import { randomLetters } from "./identity.js";
import { Outbox } from "./outbox.js";

/** @import { Act, Hello, Message } from "../shared/server.js" */

/** Cursor samples travel together, this often. */
const BATCH_MS = 40;
const BATCHED = ["pointer", "position", "hover", "typing"];
/** The server beats every 5 seconds. */
const SILENCE_MS = 15_000;
const LONGEST_RETRY_MS = 3000;
/** In UTF-16 units, well under the server's limit in bytes. */
const FRAME_LENGTH = 20_000;
/** About five minutes of dragging. Past it, an offline page stops recording the cursor. */
const MOST_KEPT = 40_000;
const PAGE = randomLetters(12);

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #lastSeq = 0;
  /** The last act that the server can have from this page; `null` until its first welcome. @type {number | null} */
  #furthestSeq = null;
  /** The last act sent on this socket; `null` until the server has welcomed it. @type {number | null} */
  #sentSeq = null;
  #failures = 0;
  #ended = false;
  /** @type {Record<"batch" | "reconnect", ReturnType<typeof setTimeout> | undefined>} */
  #timers = { batch: undefined, reconnect: undefined };
  #options;

  /**
   * @param {object} options
   * @param {URL} options.url
   * @param {{ worker: string, session: string, study: string }} options.identity
   * @param {(message: Message) => void} options.onMessage
   * @param {() => void} options.onLost
   * @param {() => void} options.onOvertaken Another page has acted meanwhile, so what this one shows is out of date.
   */
  constructor(options) {
    this.#options = options;
    this.outbox = new Outbox(options.url.href, PAGE);
    // A browser may keep a page that was left, socket and all, for its back button. The server must see it go.
    addEventListener("pagehide", () => {
      this.outbox.keep(this.#furthestSeq);
      this.#hangUp();
    });
    addEventListener("pageshow", ({ persisted }) => persisted && !this.#ended && location.reload());
    this.#connect();
  }

  /**
   * @param {Act} act
   * @param {number} [dialogue]
   */
  send(act, dialogue) {
    if (act.type === "pointer" && this.outbox.entries.length >= MOST_KEPT) return this.#lastSeq;
    const { t = clock(), ...untimed } = /** @type {Act & { t?: number }} */ (act);
    this.outbox.entries.push({ seq: ++this.#lastSeq, t, dialogue, act: /** @type {Act} */ (untimed) });
    if (BATCHED.includes(act.type)) {
      this.#timers.batch ??= setTimeout(() => this.#flush(), BATCH_MS);
    } else {
      this.outbox.keep();
      this.#flush();
    }
    return this.#lastSeq;
  }

  /** Stops for good. */
  end() {
    this.#ended = true;
    this.#hangUp();
  }

  #connect() {
    const socket = new WebSocket(this.#options.url);
    this.#socket = socket;
    socket.onopen = () => {
      /** @type {Hello} */
      const hello = { ...this.#options.identity, page: PAGE, now: clock() };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retry();
    this.#watch();
  }

  /** A network that has gone closes no socket. */
  #watch() {
    clearTimeout(this.#timers.reconnect);
    this.#timers.reconnect = setTimeout(() => this.#retry(), SILENCE_MS);
  }

  #hangUp() {
    clearTimeout(this.#timers.reconnect);
    this.#sentSeq = null;
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
  }

  #retry() {
    this.#hangUp();
    this.#options.onLost();
    // At random, so that a restarted server does not get everyone at once.
    const wait = Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timers.reconnect = setTimeout(() => this.#connect(), wait);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#watch();
    if (message.type === "welcome") {
      this.#resume(message.seen);
    } else if (message.type === "ack") {
      this.#failures = 0;
      this.outbox.acknowledge(message.seq);
    } else if (message.type === "refused" && message.reason !== "halted") {
      this.end();
    }
    this.#options.onMessage(message);
  }

  /** @param {number} seen The last act that the server has. */
  #resume(seen) {
    if (this.#furthestSeq === null) {
      this.outbox.inherit(seen);
    } else if (seen > this.#furthestSeq) {
      this.outbox.strand();
      this.#options.onOvertaken();
    }
    this.outbox.claim();
    this.#lastSeq = Math.max(this.#lastSeq, this.outbox.entries.at(-1)?.seq ?? 0, seen);
    this.#sentSeq = seen;
    this.#flush();
  }

  #flush() {
    clearTimeout(this.#timers.batch);
    this.#timers.batch = undefined;
    if (this.#sentSeq === null || this.#socket?.readyState !== WebSocket.OPEN) return;
    const unsent = this.outbox.after(this.#sentSeq).map((entry) => JSON.stringify(entry));
    this.#sentSeq = this.#lastSeq;
    this.#furthestSeq = this.#lastSeq;
    while (unsent.length > 0) {
      let length = 0;
      const over = unsent.findIndex((entry, index) => {
        length += entry.length;
        return index > 0 && length > FRAME_LENGTH;
      });
      this.#socket.send(`{"now":${clock()},"entries":[${unsent.splice(0, over < 0 ? unsent.length : over)}]}`);
    }
  }
}
