// Markdown tables, ready for docs/.

/**
 * Three significant digits.
 * @param {number} value
 */
export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @param {number | null | undefined} ms */
export function duration(ms) {
  if (ms == null) return "";
  if (ms >= 999.5) return `${figure(ms / 1000)} s`;
  return ms >= 0.9995 ? `${figure(ms)} ms` : `${figure(ms * 1000)} µs`;
}

/**
 * @param {string} title
 * @param {object[]} rows Their keys are the columns.
 */
export function printTable(title, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const line = (/** @type {unknown[]} */ cells) => `| ${cells.join(" | ")} |`;
  const body = rows.map((row) => line(columns.map((column) => Reflect.get(row, column))));
  console.log([`\n### ${title}\n`, line(columns), `|${"---|".repeat(columns.length)}`, ...body].join("\n"));
}
