// The comparison with the peers, as a bar chart in SVG.

export interface Bar {
  label: string;
  note: string;
  milliseconds: number;
}

const WIDTH = 760;
const ROW = 44;
const LEFT = 220;
const TOP = 52;

/** The first bar is ours. */
export function drawChart(title: string, bars: readonly Bar[]): string {
  const scale = (WIDTH - LEFT - 90) / Math.max(...bars.map((bar) => bar.milliseconds));
  const height = TOP + ROW * bars.length + 8;
  const rows = bars.map(({ label, note, milliseconds }, index) => {
    const y = TOP + ROW * index;
    const length = Math.round(milliseconds * scale);
    return `  <text x="20" y="${y + 13}" font-weight="bold">${label}</text>
  <text x="20" y="${y + 29}" font-size="12" fill="#59636e">${note}</text>
  <rect x="${LEFT}" y="${y + 3}" width="${length}" height="26" rx="2" fill="${index === 0 ? "#e8590c" : "#adb5bd"}"/>
  <text x="${LEFT + length + 8}" y="${y + 21}">${milliseconds.toFixed(1)} ms</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="14" fill="#1f2328">
  <title>${title}</title>
  <rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>
  <text x="20" y="30" font-size="16">${title}</text>
${rows.join("\n")}
</svg>
`;
}
