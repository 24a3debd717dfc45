// Runs an example, and notes what its lines of the form `console.log(...); // → text` print.
import { format } from "node:util";
import { runInThisContext } from "node:vm";
import ts from "typescript";

/** Returns the promised and the printed texts, each as lists by line number. */
export async function runExample({ source }) {
  const promised = {};
  const printed = {};
  const lines = source.split("\n").map((line, index) => {
    const promise = line.match(/\/\/ → ?(.*)/);
    if (!promise) return line;
    promised[index + 1] = [promise[1]];
    printed[index + 1] = [];
    return line.replace("console.log(", `console.logLine(${index + 1}, `);
  });

  const logLine = (line, ...values) => printed[line].push(format(...values));
  await evaluate(lines.join("\n"), { ...console, log() {}, logLine });
  return { promised, printed };
}

/** Runs a module as the body of a function. Its imports go through the test runner, and so reach the source. */
async function evaluate(source, console) {
  const modules = new Map();
  for (const { fileName } of ts.preProcessFile(source).importedFiles) {
    modules.set(fileName, { __esModule: true, ...(await import(/* @vite-ignore */ fileName)) });
  }
  const body = ts.transpile(source, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 });
  const run = runInThisContext(`async (require, exports, console) => {${body}\n}`);
  await run((specifier) => modules.get(specifier), {}, console);
}
