import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { SwarmResult } from "./measures/swarm";
import { median } from "./timing";

const { values } = parseArgs({ options: { sheet: { type: "string" } } });
const sheet = values.sheet === undefined ? [] : [resolve(process.env.INIT_CWD ?? ".", values.sheet)];
const worker = fileURLToPath(new URL("worker.js", import.meta.url));
const runs: SwarmResult[] = Array.from({ length: 5 }, () =>
  JSON.parse(execFileSync(process.execPath, [worker, "10000", ...sheet], { encoding: "utf8" })),
);
console.table(runs);
console.log(`swarm(10,000): ${median(runs.map((run) => run.hitmask / run.flatbush)).toFixed(2)} of flatbush's time`);
