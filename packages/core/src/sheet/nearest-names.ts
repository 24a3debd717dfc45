const SUGGESTIONS = 3;

/** The few names most like `wanted`, by the share of letter pairs that they have in common. */
export function nearestNames(wanted: string, names: readonly string[]): string[] {
  const wantedPairs = letterPairs(wanted);
  const likenessOf = (name: string): number => {
    const pairs = letterPairs(name);
    return [...pairs].filter((pair) => wantedPairs.has(pair)).length / (pairs.size + wantedPairs.size);
  };
  return names
    .map((name) => ({ name, likeness: likenessOf(name) }))
    .sort((p, q) => q.likeness - p.likeness)
    .slice(0, SUGGESTIONS)
    .map(({ name }) => name);
}

function letterPairs(name: string): Set<string> {
  const padded = ` ${name.toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}
