// Type-checks examples against the library's source, all in one program.
import { join } from "node:path";
import ts from "typescript";

/** Returns a function that lists an example's type errors. */
export function createTypeChecker(root, examples) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
  const project = ts.parseJsonConfigFileContent(config, ts.sys, root).options;
  const engines = "./packages/engines/node_modules";
  const options = {
    ...project,
    paths: { ...project.paths, "pixi.js": [`${engines}/pixi.js/lib`], phaser: [`${engines}/phaser/types/phaser.d.ts`] },
    moduleDetection: ts.ModuleDetectionKind.Force,
    noUnusedLocals: false,
    noUnusedParameters: false,
  };

  const pathOf = (example) => ts.sys.resolvePath(join(root, `${example.name}.ts`)).replaceAll("\\", "/");
  const sources = new Map(examples.map((example) => [pathOf(example), example.source]));
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => sources.get(path) ?? ts.sys.readFile(path);
  host.getCurrentDirectory = () => root;
  const program = ts.createProgram([...sources.keys()], options, host);

  return (example) => {
    const file = program.getSourceFile(pathOf(example));
    const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    return errors.map(({ start, messageText }) => {
      const line = file.getLineAndCharacterOfPosition(start).line + 1;
      return `line ${line}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
    });
  };
}
