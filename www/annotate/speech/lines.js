// The lines of a transcript, and the edits that an annotator's commands stand for.

/** @import { Utterance } from "../recording.js" */

/** @typedef {{ speaker: string, start: number, end: number, text: string }} Line */
/** @typedef {{ remove: Line[], add: Line[], dropLabels?: boolean }} Edit The server moves the labels with the words. */

/** @type {(utterance: Utterance) => Line} */
export const lineOf = ({ speaker = "", t, sent, text }) => ({ speaker, start: t, end: sent, text });

/** @type {(a: Line, b: Line) => boolean} */
export const sameLine = (a, b) =>
  a.speaker === b.speaker && a.start === b.start && a.end === b.end && a.text === b.text;

/** @type {(a: Line, b: Line) => boolean} */
export const linesOverlap = (a, b) => a.speaker === b.speaker && a.start < b.end && b.start < a.end;

/**
 * The line that is being said at `t`, or else the last before it, or else the first.
 * @param {Line[]} lines In order.
 * @param {number} t
 * @returns {Line | undefined}
 */
export function lineAt(lines, t) {
  const begun = lines.filter(({ start }) => start <= t);
  return begun.findLast(({ end }) => t < end) ?? begun.at(-1) ?? lines[0];
}

/**
 * What undoes an edit. It is read from the transcript, because the server masks and tidies a text, and joins the lines
 * of a solo item. What others have changed elsewhere in the meantime is left out.
 * @param {Edit} edit
 * @param {Line[]} before
 * @param {Line[]} after
 * @returns {Edit}
 */
export function inverseOf(edit, before, after) {
  /** @type {(lines: Line[], others: Line[], places: Line[]) => Line[]} */
  const differing = (lines, others, places) =>
    lines.filter((line) => places.some((at) => linesOverlap(at, line)) && !others.some((it) => sameLine(it, line)));
  const remove = differing(after, before, edit.add);
  return { remove, add: differing(before, after, [...edit.remove, ...remove]) };
}

/** @param {Line} line */
export const tidied = (line) => ({ ...line, text: line.text.replace(/[\r\n]+/g, " ").trim() });

/**
 * A line in two, cut before a UTF-16 unit of its text.
 * @param {Line} line
 * @param {number} cut
 * @param {Utterance} [stored] What the line was, for the times of its words.
 */
export function split(line, cut, stored) {
  const { start, end, text } = line;
  const rest = text.slice(cut).trim();
  const [isSameHead, isSameTail] = [stored?.text.startsWith(text.slice(0, cut)), stored?.text.endsWith(rest)];
  const said = stored?.typed?.[isSameTail ? stored.text.length - rest.length : isSameHead ? cut : -1] ?? start;
  const t = Math.round(start < said && said < end ? said : start + ((end - start) * cut) / text.length);
  return [tidied({ ...line, end: t, text: text.slice(0, cut) }), tidied({ ...line, start: t, text: rest })];
}

/** @type {(first: Line, second: Line) => Line} */
export function joined(first, second) {
  const isSpaced = /[ -~]$/.test(first.text) && /^[ -~]/.test(second.text);
  return { ...first, end: second.end, text: first.text + (isSpaced ? " " : "") + second.text };
}
