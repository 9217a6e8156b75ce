// A lane of waveform for each speaker, with the transcript's lines on it. wavesurfer.js only draws: it plays nothing.

import { Regions, WaveSurfer } from "../vendor/wavesurfer.js";
import { PEAK_MS } from "./peaks.js";

/** @import { Line } from "./lines.js" */

/**
 * @typedef {object} Listeners
 * @property {(t: number) => void} seek
 * @property {(line: Line) => void} [open] A line was double-clicked, or one without text was drawn.
 * @property {(times: { start: number, end: number }) => void} retime The open line's edge was dragged.
 */

const LANE_HEIGHT = 44;
const PIXELS_A_SECOND = 100;
/** A canvas takes no CSS colours that follow the scheme, so these are between the page's light and dark ones. */
const COLORS = ["#c9803a", "#3d9da7"];
const LINE_COLOR = "#8888882e";
const OPEN_COLOR = "#5b77e655";

/** @param {{ start: number, end: number }} region In seconds. */
const timesOf = ({ start, end }) => ({ start: Math.round(1000 * start), end: Math.round(1000 * end) });

export class Waveform {
  #regions = Regions.create();
  #surfer;
  #speakers;
  /** @type {Map<unknown, Line>} */
  #lineOfRegion = new Map();
  /** @type {{ remove(): void } | undefined} */
  #openRegion;

  /**
   * @param {HTMLElement} container
   * @param {string[]} speakers
   * @param {Float32Array[]} peaks Of each speaker.
   * @param {Listeners} on
   */
  constructor(container, speakers, peaks, on) {
    const length = Math.max(...peaks.map((own) => own.length));
    this.#speakers = speakers;
    this.#surfer = WaveSurfer.create({
      container,
      peaks: peaks.map((own) => Float32Array.from({ length }, (_, index) => own[index] ?? 0)),
      duration: (length * PEAK_MS) / 1000,
      height: LANE_HEIGHT,
      minPxPerSec: PIXELS_A_SECOND,
      cursorColor: "var(--ink)",
      cursorWidth: 2,
      hideScrollbar: true,
      splitChannels: speakers.map((_, lane) => ({ waveColor: COLORS[lane % 2], progressColor: COLORS[lane % 2] })),
      plugins: [this.#regions],
    });
    // What scrolls must be in reach of the keyboard, and the page's own keys then move it.
    this.#surfer.getWrapper().parentElement?.setAttribute("tabindex", "0");
    /** Nothing can be shown on it before. */
    this.ready = new Promise((resolve) => this.#surfer.once("ready", resolve));
    this.#surfer.on("interaction", (seconds) => on.seek(1000 * seconds));
    this.#regions.on("region-updated", (region) => on.retime(timesOf(region)));
    if (on.open) this.#listenForLines(on.open);
  }

  /** @param {(line: Line) => void} open */
  #listenForLines(open) {
    const wrapper = this.#surfer.getWrapper();
    let lane = 0;
    wrapper.addEventListener("pointerdown", ({ clientY }) => {
      lane = Math.floor((clientY - wrapper.getBoundingClientRect().top) / LANE_HEIGHT);
    });
    this.#regions.enableDragSelection({ id: "drawn", color: OPEN_COLOR });
    this.#regions.on("region-created", (region) => {
      if (region.id !== "drawn") return;
      region.remove();
      open({ speaker: this.#speakers[lane] ?? this.#speakers[0], ...timesOf(region), text: "" });
    });
    this.#regions.on("region-double-clicked", (region) => {
      const line = this.#lineOfRegion.get(region);
      if (line) open(line);
    });
  }

  /** @param {number} t */
  showTime(t) {
    this.#surfer.setTime(t / 1000);
  }

  /** @param {Line[]} lines */
  showLines(lines) {
    this.#regions.clearRegions();
    this.#openRegion = undefined;
    this.#lineOfRegion = new Map(
      lines.map((line) => [this.#add(line, { content: line.text, color: LINE_COLOR }), line]),
    );
  }

  /** @param {Line | undefined} line The one that is being typed. */
  showOpen(line) {
    this.#openRegion?.remove();
    this.#openRegion = line && line.start < line.end ? this.#add(line, { color: OPEN_COLOR, resize: true }) : undefined;
  }

  close() {
    this.#surfer.destroy();
  }

  /**
   * @param {Line} line
   * @param {{ color: string, content?: string, resize?: boolean }} look
   */
  #add({ speaker, start, end }, look) {
    const place = { start: start / 1000, end: end / 1000, channelIdx: this.#speakers.indexOf(speaker) };
    return this.#regions.addRegion({ ...place, drag: false, resize: false, avoidOverlapping: false, ...look });
  }
}
