// A live graph of times. Each new sample comes in at the right.

import { STEPS_PER_SECOND } from "../rules";
import { cssColor, element, setText } from "./dom";

export interface Series {
  label: string;
  color: number;
}

export interface Graph {
  readonly figure: HTMLElement;
  /** Takes one time for each series, in milliseconds. */
  add(times: readonly number[]): void;
  /** Forgets the times so far. */
  clear(): void;
}

const SAMPLES = 3 * STEPS_PER_SECOND;
/** The figure beside a label is the mean of this many of the latest samples. */
const AVERAGED = 20;

export function millisecondsFor(work: () => void): number {
  const before = performance.now();
  work();
  return performance.now() - before;
}

function svg(tag: string, attributes: Record<string, string>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** A power of two above nearly every sample, so that one slow frame does not flatten the rest. */
function ceilingFor(samples: readonly number[]): number {
  const high = Float64Array.from(samples).sort()[Math.floor(0.95 * samples.length)];
  return 2 ** Math.ceil(Math.log2(Math.max(1, high)));
}

function mean(samples: readonly number[]): number {
  return samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
}

export function createGraph(series: readonly Series[]): Graph {
  const plot = svg("svg", { viewBox: `0 0 ${SAMPLES - 1} 1`, preserveAspectRatio: "none", "aria-hidden": "true" });
  const scale = element("small");
  const figure = element("figure", { className: "graph" }, scale, plot);
  const lines = series.map(({ label, color }) => {
    const name = element("span", {}, label);
    name.style.color = cssColor(color);
    const output = element("output", { ariaLive: "off", ariaLabel: label });
    figure.append(element("div", { className: "readout" }, name, output));
    const samples: number[] = [];
    return { samples, output, line: plot.appendChild(svg("polyline", { stroke: cssColor(color) })) };
  });

  function add(times: readonly number[]): void {
    lines.forEach(({ samples }, index) => {
      if (samples.push(times[index]) > SAMPLES) samples.shift();
    });
    const ceiling = Math.max(...lines.map(({ samples }) => ceilingFor(samples)));
    setText(scale, `${ceiling} ms`);
    for (const { samples, output, line } of lines) {
      const points = samples.map((time, index) => `${SAMPLES - samples.length + index},${1 - time / ceiling}`);
      line.setAttribute("points", points.join(" "));
      setText(output, `${mean(samples.slice(-AVERAGED)).toFixed(2)} ms`);
    }
  }

  function clear(): void {
    setText(scale, "");
    for (const { samples, output, line } of lines) {
      samples.length = 0;
      line.setAttribute("points", "");
      setText(output, "–");
    }
  }

  clear();
  return { figure, add, clear };
}
