// The socket to the server. Acts and sound are kept until they are acknowledged, and sent again after a reconnection or a reload.

import { clock } from "./clock.js";
import { randomLetters } from "./identity.js";
import { Outbox } from "./outbox.js";
import { SoundOutbox } from "./voice/outbox.js";
import { pack, unpack } from "./voice/sound.js";

/** @import { Act, Hello, Message } from "../shared/server.js" */
/** @import { Received } from "./context.js" */
/** @import { Sound } from "./voice/sound.js" */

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
  /** The same for sound, which has numbers of its own. */
  #sentSound = 0;
  #failures = 0;
  #ended = false;
  /** @type {Record<"batch" | "reconnect", ReturnType<typeof setTimeout> | undefined>} */
  #timers = { batch: undefined, reconnect: undefined };
  #options;

  /**
   * @param {object} options
   * @param {URL} options.url
   * @param {{ worker: string, session: string, study: string }} options.identity
   * @param {(message: Received) => void} options.onMessage
   * @param {() => void} options.onLost
   * @param {() => void} options.onOvertaken Another page has acted meanwhile, so what this one shows is out of date.
   */
  constructor(options) {
    this.#options = options;
    this.outbox = new Outbox(options.url.href, PAGE);
    this.sounds = new SoundOutbox(options.url.href, () => this.outbox.isOwner());
    // A browser may keep a page that was left, socket and all, for its back button. The server must see it go.
    addEventListener("pagehide", () => {
      this.outbox.keep(this.#furthestSeq);
      this.sounds.keep();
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

  /** @param {Sound[]} sounds */
  sendSound(sounds) {
    if (this.#ended) return;
    this.sounds.add(sounds);
    this.#flushSound();
  }

  /** Stops for good. */
  end() {
    this.#ended = true;
    this.#hangUp();
  }

  #connect() {
    const socket = new WebSocket(this.#options.url);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      /** @type {Hello} */
      const hello = { ...this.#options.identity, page: PAGE, now: clock() };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = ({ data }) =>
      this.#receive(typeof data === "string" ? JSON.parse(data) : { type: "sound", ...unpack(new Uint8Array(data)) });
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

  /** @param {Received} message */
  #receive(message) {
    this.#watch();
    if (message.type === "welcome") {
      this.#resume(message);
    } else if (message.type === "ack") {
      this.#failures = 0;
      this.outbox.acknowledge(message.seq);
      this.sounds.acknowledge(message.sound);
    } else if (message.type === "refused" && message.reason !== "halted") {
      this.end();
    }
    this.#options.onMessage(message);
  }

  /** @param {Extract<Message, { type: "welcome" }>} welcome It tells the last act and sound that the server has. */
  #resume({ seen, seenSound }) {
    if (this.#furthestSeq === null) {
      this.outbox.inherit(seen);
      this.sounds.inherit();
    } else if (seen > this.#furthestSeq) {
      this.outbox.strand();
      this.#options.onOvertaken();
    }
    this.outbox.claim();
    this.#lastSeq = Math.max(this.#lastSeq, this.outbox.entries.at(-1)?.seq ?? 0, seen);
    this.#sentSeq = seen;
    this.#flush();
    this.sounds.resume(seenSound);
    this.#sentSound = seenSound;
    this.#flushSound();
  }

  /** The socket, if it is open and the server has welcomed it. */
  #welcomed() {
    return this.#sentSeq !== null && this.#socket?.readyState === WebSocket.OPEN ? this.#socket : undefined;
  }

  #flushSound() {
    const socket = this.#welcomed();
    if (!socket) return;
    for (const { seq, sound } of this.sounds.after(this.#sentSound)) {
      socket.send(pack(sound, { seq, now: clock() }));
      this.#sentSound = seq;
    }
  }

  #flush() {
    clearTimeout(this.#timers.batch);
    this.#timers.batch = undefined;
    const socket = this.#welcomed();
    if (!socket) return;
    const unsent = this.outbox.after(this.#sentSeq ?? 0).map((entry) => JSON.stringify(entry));
    this.#sentSeq = this.#lastSeq;
    this.#furthestSeq = this.#lastSeq;
    while (unsent.length > 0) {
      let length = 0;
      const over = unsent.findIndex((entry, index) => {
        length += entry.length;
        return index > 0 && length > FRAME_LENGTH;
      });
      socket.send(`{"now":${clock()},"entries":[${unsent.splice(0, over < 0 ? unsent.length : over)}]}`);
    }
  }
}
