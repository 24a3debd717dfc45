// Turns a page's blocks into modules. Each line of code keeps its line number, so a fault points into the page.
import ts from "typescript";

/** The page's plain `ts` blocks joined into one module, and a module for each of the other TypeScript blocks. */
export function examplesOf(page, blocks) {
  const fencedAs = (info) => blocks.filter((block) => block.info === info);
  const alone = (info) => fencedAs(info).map((block) => [block]);
  return [fencedAs("ts"), ...alone("ts standalone"), ...alone("ts compile-only")]
    .filter((group) => group.length > 0)
    .map((group) => ({
      name: `${page}:${group[0].line}`,
      source: mergeImports(layOut(group)),
      runs: group[0].info !== "ts compile-only",
    }));
}

function layOut(blocks) {
  const lines = [];
  for (const { line, code } of blocks) lines.push(...Array(line - lines.length).fill(""), ...code);
  return lines.join("\n");
}

/** Blanks out each import of a name that is already imported from the same module. */
function mergeImports(source) {
  const file = ts.createSourceFile("page.ts", source, ts.ScriptTarget.Latest, true);
  const bindings = file.statements.filter(ts.isImportDeclaration).flatMap(bindingsOf);
  // Values first: importing a name as a value brings its type too, but not the other way round.
  bindings.sort((a, b) => ts.isTypeOnlyImportDeclaration(a.node) - ts.isTypeOnlyImportDeclaration(b.node));

  const seen = new Set();
  let merged = source;
  for (const { key, node } of bindings) {
    if (seen.has(key)) merged = blankOut(merged, node);
    seen.add(key);
  }
  return merged;
}

/** Each name in braces. A default or namespace import counts as a whole. */
function bindingsOf(declaration) {
  const { name, namedBindings } = declaration.importClause ?? {};
  if (name || !namedBindings?.elements) return [{ key: declaration.getText(), node: declaration }];
  return namedBindings.elements.map((node) => ({
    key: [declaration.moduleSpecifier.text, node.propertyName?.text, node.name.text].join(" "),
    node,
  }));
}

/** Overwrites the node, and the comma after it, with spaces. */
function blankOut(source, node) {
  const start = node.getStart();
  const end = source[node.end] === "," ? node.end + 1 : node.end;
  return source.slice(0, start) + source.slice(start, end).replace(/./g, " ") + source.slice(end);
}
