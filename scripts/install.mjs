// Installs the workspace with pnpm unless it is up to date, so that Node and npm are all a clone needs.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("../", import.meta.url);
const wanted = new URL("pnpm-lock.yaml", root);
const installed = new URL("node_modules/.pnpm/lock.yaml", root);

if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(wanted))) {
  const flags = "--frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false";
  const { status } = spawnSync(`npx --yes pnpm@10.34.10 install ${flags}`, {
    cwd: root,
    shell: true,
    stdio: "inherit",
  });
  process.exit(status ?? 1);
}
