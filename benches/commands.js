// Each command of the `kosoado` program on a small and a large input, from its start to its exit, on all cores.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterTalk, corpus, countSentences, LARGE_MODEL, play, readText, SAMPLE, shop, turns } from "./lib/inputs.js";
import { KOSOADO, SCRATCH, timeProgram, write } from "./lib/programs.js";
import { duration, figure, printTable } from "./lib/table.js";

/** @import { Scene } from "../pkg/scene.js" */

const JUMANDIC = "/usr/share/mecab/dic/juman";
const hasDictionaries = ["/usr/share/edict/edict", "/usr/share/wordnet"].every(existsSync);

/** @type {Map<string, Record<string, string>>} */
const rows = new Map();

/**
 * Runs `kosoado COMMAND REST`, notes its time in the command's row, and returns what it printed.
 * @param {"Small" | "Large"} size
 * @param {string} input
 * @param {string} command
 * @param {string} rest
 */
function time(size, input, command, rest) {
  const { output, ms } = timeProgram(KOSOADO, `${command} ${rest}`.split(" "));
  rows.set(command, { ...rows.get(command), [`${size} input`]: input, [`${size}: time`]: duration(ms) });
  return output;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {"Small" | "Large"} size */
function timeReference(size) {
  const [lines, scenes] = size === "Small" ? [1, 10] : [20_000, 100];
  /** @type {(command: string, request: { scene?: Scene } & Record<string, unknown>, count?: number) => void} */
  const ask = (command, { scene = play(0), ...request }, count = lines) => {
    const file = write("requests.jsonl", `${JSON.stringify({ scene, ...request })}\n`.repeat(count));
    time(size, `${counted(count, "line")} of ${counted(scene.objects.length, "object")}`, command, file);
  };
  ask("resolve", { text: "右の大きい三角" });
  const shopping = { text: "ティーポットの編集ボタン", scene: shop(size === "Small" ? 20 : 2000) };
  ask("resolve --meanings", shopping, Math.ceil(lines / 200));
  ask("describe", { ids: ["4"] });
  write("tangram.txt", readText("lexicons/tangram.txt"));
  ask("understand --lexicon tangram.txt", { text: "それを正方形の隣に置いて、小さい三角を回して。" });
  ask("understand", { text: "磨いておきました。", scene: afterTalk(play(0)) }, Math.ceil(lines / 20));
  const [file, mentions] = [write("corpus.jsonl", corpus(scenes)), counted(7 * scenes, "mention")];
  time(size, mentions, "train reference", `${file} --out reference.model`);
  time(size, mentions, "eval reference", `${file} --model reference.model`);
}

/** @param {"Small" | "Large"} size */
function timeAnalysis(size) {
  /** @param {number} copies Of the sample, for the large input. */
  const prose = (copies) => {
    const text = size === "Small" ? `${SAMPLE[0].split("\n")[0]}\n` : SAMPLE.join("").repeat(copies);
    return { input: counted(countSentences([text]), "sentence"), file: write(`${copies}.txt`, text) };
  };
  const { input, file } = prose(100);
  time(size, input, "anaphora", file);
  time(size, input, "anaphora --threads 1", file);
  time(size, input, "anaphora --to text", file);
  const copies = size === "Small" ? 1 : 500;
  const subtitles = write("film.srt", `${readText("tests/fixtures/forms/meeting.srt")}\n`.repeat(copies));
  time(size, `${counted(copies, "short SRT file")} in one`, "anaphora --to text --pronouns", subtitles);
  const talk = write("turns.json", JSON.stringify(turns(4 * copies)));
  time(size, counted(4 * copies, "turn"), "anaphora --from turns", talk);
  const trees = write("trees.knp", time(size, input, "anaphora --to knp", file));
  time(size, input, "anaphora --from knp", trees);
  time(size, input, "anaphora --model anaphora-paper", file);
  for (const model of LARGE_MODEL) time(size, prose(10).input, `anaphora --model ${model}`, prose(10).file);
}

/** @param {"Small" | "Large"} size */
function timeTextModels(size) {
  const copies = size === "Small" ? 5 : 100;
  for (const name of ["bakery", "shop"]) {
    const document = readText(`tests/fixtures/anaphora/corpus/${name}.knp`);
    for (let copy = 0; copy < copies; copy++) write(`${size}/${name}${copy}.knp`, document);
  }
  const input = counted(2 * copies, "short document");
  time(size, input, "train anaphora --epochs 4", `${size} --out anaphora.model`);
  time(size, input, "eval anaphora", size);
  if (existsSync(JUMANDIC)) time(size, input, "train parser", `${size} --out parser.model`);
  time(size, input, "eval parser", size);
  if (size === "Large" && hasDictionaries) time(size, "WordNet and EDICT", "train meanings", "--out meanings.model");
}

/** @param {"Small" | "Large"} size */
function timeStudy(size) {
  const pairs = size === "Small" ? 1 : 40;
  const [data, input] = [`--data study${size}`, counted(pairs, "pair")];
  time(size, "", "study init", `--data new${size}`);
  write(`study${size}/study.toml`, 'platform = "links"');
  time(size, input, "study rehearse --seconds 2", `${data} --pairs ${pairs}`);
  time(size, counted(pairs * 25, "link"), "study links", `${data} ${pairs * 25}`);
  for (const format of ["jsonl", "csv", "eaf"]) {
    time(size, input, `study export --format ${format}`, `${data} --out ${format}${size}`);
  }
  time(size, input, "study import", `${data} eaf${size}`);
  time(
    size,
    counted(pairs * 25, "row"),
    "study check",
    `${data} ${write("results.csv", "w,code\n".repeat(pairs * 25))}`,
  );
  time(size, input, "study bonus", `${data} --out bonus${size}.csv`);
  time(size, input, "study annotator", `${data} alice`);
  time(size, input, "study backup", `${data} --out backup${size}`);
  const participants = readFileSync(join(SCRATCH, `csv${size}/participants.csv`), "utf8");
  time(size, input, "study withdraw", `${data} ${participants.split("\n")[1].split(",")[0]}`);
}

for (const part of [timeReference, timeAnalysis, timeTextModels, timeStudy]) {
  part("Small");
  part("Large");
}
printTable(
  "Commands",
  [...rows].map(([command, cells]) => ({ "`kosoado`": `\`${command}\``, ...cells })),
);
if (!existsSync(JUMANDIC)) console.log("\n`train parser` was not timed: it needs mecab-jumandic-utf8.");
if (!hasDictionaries) console.log("\n`train meanings` was not timed: it needs edict and wordnet-base.");
