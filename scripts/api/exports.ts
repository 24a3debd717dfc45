// What an entry point exports, as its users' editors see it: read from the compiler's own declarations.

import { fileURLToPath } from "node:url";
import ts from "typescript";

export interface Export {
  name: string;
  kind: "function" | "const" | "interface" | "type";
  /** The doc comment, or "" when there is none. */
  comment: string;
  signature: string;
}

export interface Entry {
  /** Such as "hitmask/core". */
  name: string;
  exports: Export[];
}

const root = fileURLToPath(new URL("../../", import.meta.url));

/** The entry points are those that tsconfig.json maps to source. */
export function readEntries(): Entry[] {
  const { config } = ts.readConfigFile(`${root}tsconfig.json`, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const entries = Object.entries(options.paths ?? {}).map(([name, [path]]) => ({ name, path: root + path }));
  const paths = entries.map(({ path }) => path);
  const program = ts.createProgram(paths, { ...options, noEmit: false, declaration: true, emitDeclarationOnly: true });
  return entries.map(({ name, path }) => ({ name, exports: exportsOf(program, path) }));
}

function exportsOf(program: ts.Program, path: string): Export[] {
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(path);
  const entry = file && checker.getSymbolAtLocation(file);
  if (!entry) throw new Error(`${path} is not a module.`);

  const resolve = (alias: ts.Symbol): ts.Symbol =>
    alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
  const statementsOf = ({ name, declarations = [] }: ts.Symbol): ts.Statement[] =>
    declarationsIn(program, declarations[0].getSourceFile()).filter((node) => nameOf(node) === name);
  const aliases = checker.getExportsOfModule(entry);
  const folder = file.fileName.slice(0, file.fileName.lastIndexOf("/")).replace("/./", "/");

  /** What an interface inherits from one of its own package that has no entry on the page. */
  function hiddenBasesOf(symbol: ts.Symbol): ts.Statement[] {
    const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
    return bases.flatMap(({ symbol: base }) => {
      const isOwn = base?.declarations?.[0].getSourceFile().fileName.startsWith(folder);
      return isOwn && !aliases.map(resolve).includes(base) ? [...statementsOf(base), ...hiddenBasesOf(base)] : [];
    });
  }

  return aliases.flatMap((alias) => {
    const symbol = resolve(alias);
    const statements = statementsOf(symbol);
    const isInternal = statements.length === 0;
    if (isInternal) return [];
    return {
      name: alias.name,
      kind: kindOf(statements[0]),
      comment: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
      signature: [...statements, ...hiddenBasesOf(symbol)].map(signatureOf).join("\n"),
    };
  });
}

/** The file's .d.ts, in which bodies and whatever is marked as internal are already gone. */
function declarationsIn(program: ts.Program, file: ts.SourceFile): readonly ts.Statement[] {
  let text = "";
  program.emit(file, (_, written) => {
    text = written;
  });
  return ts.createSourceFile("file.d.ts", text, ts.ScriptTarget.Latest, true).statements;
}

function nameOf(node: ts.Statement): string | undefined {
  const declaration = ts.isVariableStatement(node) ? node.declarationList.declarations[0] : node;
  return ts.getNameOfDeclaration(declaration as ts.Declaration)?.getText();
}

/** A class is exported only as a type, so to a user it is an interface. */
function kindOf(node: ts.Statement): Export["kind"] {
  if (ts.isFunctionDeclaration(node)) return "function";
  if (ts.isVariableStatement(node)) return "const";
  return ts.isTypeAliasDeclaration(node) ? "type" : "interface";
}

function signatureOf(node: ts.Statement): string {
  const members = ts.isClassDeclaration(node) ? node.members : [];
  return members
    .filter((member) => ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier)
    .reduce((text, member) => text.replace(member.getFullText(), ""), node.getText())
    .replace(/^export (declare )?/, "")
    .replace(/^class /, "interface ")
    .replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2));
}
