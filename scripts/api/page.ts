// The API reference as Markdown.

import type { Entry, Export } from "./exports";

export const PAGE = new URL("../../docs/api.md", import.meta.url);

const INTRODUCTION = `# API reference

<!-- Written by \`npm run docs:api\`. Edit the doc comments, not this page. -->

Every export of the package. [Conventions](conventions.md) gives the units, and [Limits and errors](limits.md) the ranges.
Where a call takes \`out\`, it fills that record and returns it, in place of a new one. \`UrlLike\` and \`BlobLike\`
stand for \`URL\` and \`Blob\`, so that the types compile without the DOM's.`;

export function renderPage(entries: readonly Entry[]): string {
  const sections = entries.flatMap((entry, index) => renderEntry(entry, entries.slice(0, index)));
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}

/** What an earlier entry exports in the very same words is linked, and not written again. */
function renderEntry({ name, exports }: Entry, earlier: readonly Entry[]): string[] {
  const before = earlier.flatMap((entry) => entry.exports);
  const namesake = (item: Export) => before.find((other) => other.name === item.name);
  const isRepeat = (item: Export) => JSON.stringify(namesake(item)) === JSON.stringify(item);
  // A heading has the kind in it, or `contact` and `Contact` would share an anchor.
  const headingOf = (item: Export) =>
    `${item.kind} ${item.name}${namesake(item) && !isRepeat(item) ? ` in ${name}` : ""}`;
  const linkTo = (item: Export) => `[${item.name}](#${anchorOf(headingOf(item))})`;
  const list = (title: string, items: Export[]) =>
    items.length ? [`**${title}:** ${items.map(linkTo).join(",\n")}`] : [];

  const sorted = [...exports].sort((a, b) => a.name.localeCompare(b.name, "en"));
  const values = sorted.filter(({ kind }) => kind === "function" || kind === "const");
  const types = sorted.filter((item) => !values.includes(item));
  const fresh = [...values, ...types].filter((item) => !isRepeat(item));
  return [
    `## ${name}`,
    ...list("Values", values),
    ...list("Types", types),
    ...fresh.flatMap((item) => [`### ${headingOf(item)}`, item.comment, `\`\`\`text\n${item.signature}\n\`\`\``]),
  ];
}

function anchorOf(heading: string): string {
  return heading.toLowerCase().replaceAll("/", "").replaceAll(" ", "-");
}
