// A throwaway folder outside the checkout, where nothing of the workspace's can be resolved by accident.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("../../", import.meta.url));
export const readCheckout = (path) => readFileSync(join(checkout, path), "utf8");
export const tool = (name) => join(checkout, "node_modules/.bin", name);

export function createProject() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "hitmask-")));
  // pnpm's launchers set NODE_PATH, through which require() would find the workspace's packages.
  const env = { ...process.env, NODE_PATH: "" };
  const attempt = (command, ...args) => spawnSync(command, args, { cwd: root, env, encoding: "utf8" });

  return {
    root,
    attempt,
    /** Returns what the command printed, and throws when it fails. */
    run(command, ...args) {
      const { status, stdout, stderr, error } = attempt(command, ...args);
      if (status !== 0) throw error ?? new Error(`${command} ${args.join(" ")} failed:\n${stdout}${stderr}`);
      return stdout.trim();
    },
    read: (path) => readFileSync(join(root, path), "utf8"),
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}
