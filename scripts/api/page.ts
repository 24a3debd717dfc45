// The API reference as Markdown.

import type { Entry, Export } from "./exports";

export const PAGE = new URL("../../docs/api.md", import.meta.url);

const INTRODUCTION = `# API reference

<!-- Written by \`npm run docs:api\`. Edit the doc comments, not this page. -->

Every export of the package. [Conventions](conventions.md) gives the units, and [Limits and errors](limits.md) the ranges.
Where a call takes \`out\`, it fills that record and returns it, in place of a new one. \`UrlLike\` and \`BlobLike\`
stand for \`URL\` and \`Blob\`, so that the types compile without the DOM's.`;

export function renderPage(entries: readonly Entry[]): string {
  return `${[INTRODUCTION, ...entries.flatMap(renderEntry)].join("\n\n")}\n`;
}

function renderEntry({ name, exports }: Entry): string[] {
  const sorted = [...exports].sort((a, b) => a.name.localeCompare(b.name, "en"));
  const values = sorted.filter(({ kind }) => kind === "function" || kind === "const");
  const types = sorted.filter((item) => !values.includes(item));
  return [
    `## ${name}`,
    `**Values:** ${values.map(linkTo).join(",\n")}`,
    `**Types:** ${types.map(linkTo).join(",\n")}`,
    ...[...values, ...types].flatMap(renderExport),
  ];
}

/** A heading has the kind in it, or `contact` and `Contact` would share an anchor. */
function renderExport({ kind, name, comment, signature }: Export): string[] {
  return [`### ${kind} ${name}`, comment, `\`\`\`text\n${signature}\n\`\`\``];
}

function linkTo({ kind, name }: Export): string {
  return `[${name}](#${kind}-${name.toLowerCase()})`;
}
