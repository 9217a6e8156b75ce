// The Python package: a batch beside `kosoado anaphora`, each from its start to its exit on all cores.
//   KOSOADO_CORPUS   as in lib/documents.js
//   PYTHON           Python 3.11 or later
import { join } from "node:path";
import { buildPythonPackage } from "../scripts/lib/python.js";
import { ROOT } from "../scripts/lib/shell.js";
import { readDocuments } from "./lib/documents.js";
import { countSentences } from "./lib/inputs.js";
import { KOSOADO, timeProgram, write } from "./lib/programs.js";
import { figure, printTable } from "./lib/table.js";

/** Enough of the documents that loading the models is a small part of the time. */
const COPIES = 5;
const ROUNDS = 3;

process.env.PYTHONPATH = buildPythonPackage();
const python = process.env.PYTHON ?? "python3";
const script = join(ROOT, "benches/lib/python_batch.py");

const documents = Array(COPIES).fill(readDocuments()).flat();
const [paragraphs, list] = [write("all.txt", documents.join("\n")), write("all.json", JSON.stringify(documents))];
const programs = [
  { name: "`kosoado anaphora`", program: KOSOADO, args: ["anaphora", "--document=paragraph", paragraphs] },
  { name: "`analyze_batch`", program: python, args: [script, list] },
  { name: "The same, and reading every answer", program: python, args: [script, list, "read"] },
];
// In turns, so that a busy moment does not fall on one program alone.
const rounds = Array.from({ length: ROUNDS }, () => programs.map(({ program, args }) => timeProgram(program, args).ms));
const best = programs.map((_, index) => Math.min(...rounds.map((round) => round[index])));
printTable(
  `Python: ${figure(countSentences(documents))} sentences in ${figure(documents.length)} documents`,
  programs.map(({ name }, index) => ({
    Program: name,
    "Sentences a second": figure((1000 * countSentences(documents)) / best[index]),
    "Of the command's speed": `${figure((100 * best[0]) / best[index])}%`,
  })),
);
