// npm run bench -- [--sheet atlas] [--only peers,swarm,…] [--processes 5] [--chart file.svg]

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { drawChart } from "./chart";
import { type Run, TABLES } from "./tables";
import { type Figures, median } from "./timing";

const text = { type: "string" } as const;
const { values } = parseArgs({ options: { sheet: text, only: text, processes: text, chart: text } });
const fromCaller = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
const allNames = [...new Set(TABLES.map(({ name }) => name))];
const names = values.only?.split(",") ?? allNames;
const processes = Number(values.processes ?? 5);
if (names.some((name) => !allNames.includes(name))) throw new Error(`--only takes some of ${allNames.join(",")}.`);
if (!Number.isInteger(processes) || processes < 1) throw new Error("--processes takes a whole number from 1.");

function createRun(): Run {
  const taken = new Map<string, Figures>();
  const worker = fileURLToPath(new URL("worker.js", import.meta.url));
  const sheet = values.sheet === undefined ? [] : [fromCaller(values.sheet)];
  return (measure) => {
    const command = ["--expose-gc", worker, measure, ...sheet];
    const figures = taken.get(measure) ?? JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
    taken.set(measure, figures);
    return figures;
  };
}

function format(cell: string | number): string {
  if (typeof cell === "string") return cell;
  const digits = cell === 0 ? 0 : cell < 10 ? 2 : cell < 100 ? 1 : 0;
  return cell.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

const runs = Array.from({ length: processes }, createRun);
console.log(
  `Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}, median of ${processes} processes`,
);
for (const { name, head, rows } of TABLES.filter((table) => names.includes(table.name))) {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? cell : median(runs.map(cell)))));
  const lines = [head, head.map(() => "---"), ...cells].map((row) => `| ${row.map(format).join(" | ")} |`);
  console.log(`\n${lines.join("\n")}`);
  if (name !== "peers" || values.chart === undefined) continue;
  const bars = cells.map(([label, note, time]) => ({ label: `${label}`, note: `${note}`, milliseconds: Number(time) }));
  writeFileSync(
    fromCaller(values.chart),
    drawChart("One step of 10,000 moving, turning sprites. Shorter is better.", bars),
  );
}
