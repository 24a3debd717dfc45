// The parts of a Markdown page that the doc tests look at: fenced blocks, links and headings.

/** Splits a page into its fenced blocks and the prose around them. A block's `line` is that of its opening fence. */
export function parsePage(text) {
  const blocks = [];
  const prose = [];
  let open = null;
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const [, fence, info] = line.match(/^\s*(`{3,}|~{3,})\s*([^`]*?)\s*$/) ?? [];
    if (open) {
      if (fence?.startsWith(open.fence) && info === "") open = null;
      else open.code.push(line);
    } else if (fence) {
      open = { fence, info, line: index + 1, code: [] };
      blocks.push(open);
    } else {
      prose.push(line);
    }
  }
  if (open) throw new Error(`The fence on line ${open.line} is never closed.`);
  return { blocks, prose: prose.join("\n") };
}

/** The targets of inline links, images, link definitions and HTML tags, less those that name a scheme. */
export function relativeLinks(prose) {
  const withoutCode = prose.replace(/`[^`\n]*`/g, "");
  const targets = withoutCode.match(/(?<=\]\(|^\[[^\]^]+\]: +|\b(?:src|href)=")[^\s")]+/gm) ?? [];
  return targets.filter((target) => !URL.canParse(target));
}

/** The anchors that GitHub gives the headings. */
export function anchors(prose) {
  const headings = prose.match(/(?<=^#+ ).+/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}
