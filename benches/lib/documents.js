// The text that the benchmarks analyse.
//   KOSOADO_CORPUS   folders of KNP files to take it from, separated as in PATH; the default is a short sample, repeated
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { readTree } from "../../js/index.js";
import { SAMPLE } from "./inputs.js";

/** Each document with a sentence to a line. */
export function readDocuments() {
  const folders = process.env.KOSOADO_CORPUS?.split(delimiter);
  if (!folders) return Array.from({ length: 20 }, () => SAMPLE).flat();
  const files = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return files
    .filter((file) => file.endsWith(".knp"))
    .map((file) => readTree(readFileSync(file, "utf8"), "knp").sentences)
    .map((sentences) =>
      sentences.map(({ bunsetsu }) => bunsetsu.flatMap(({ words }) => words.map(({ text }) => text)).join("")),
    )
    .map((lines) => `${lines.join("\n")}\n`);
}
