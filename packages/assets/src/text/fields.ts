import { complaint, showSome } from "../errors";
import { MAX_NUMBER, MAX_SIDE } from "../limits";
import { marked, unmarked } from "./json";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A number, or the text of one. Anything else gives NaN. */
export function toNumber(value: unknown): number {
  if (typeof value === "string" && value.trim() !== "") return Number(value);
  return typeof value === "number" ? value : Number.NaN;
}

/** An accent is one character on Windows and two on macOS. */
export function isSameName(one: string, other: string): boolean {
  return one.normalize() === other.normalize();
}

/**
 * Checked access to a JSON object or to an XML element's attributes. A field that is absent or null
 * takes the fallback, and is an error where there is none.
 */
export class Fields {
  private readonly values: Record<string, unknown>;

  /** Errors call the object `label`, and put `path` before the key. */
  constructor(
    values: unknown,
    readonly label: string,
    private readonly path = "",
  ) {
    if (!isRecord(values)) throw new Error(complaint(label, values, "an object"));
    this.values = values;
  }

  get(key: string): unknown {
    const { values } = this;
    const stored = Object.hasOwn(values, key) ? key : marked(key);
    return Object.hasOwn(values, stored) ? (values[stored] ?? undefined) : undefined;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  /** In the file's order. */
  entries(): Array<[string, unknown]> {
    return Object.entries(this.values).map(([key, value]) => [unmarked(key), value]);
  }

  /** The same fields, under a name that errors can use once it is known. */
  called(label: string): Fields {
    return new Fields(this.values, label);
  }

  /** These fields, and those of `defaults` where these have none, but for the keys in `except`. */
  over(defaults: Fields, except: readonly string[]): Fields {
    const inherited = Object.entries(defaults.values).filter(([key]) => !except.includes(key));
    const own = Object.entries(this.values).filter(([key]) => this.has(key));
    return new Fields(Object.fromEntries([...inherited, ...own]), this.label);
  }

  refuse(key: string, expected: string): never {
    throw new Error(complaint(`${this.label}: ${this.path}${key}`, this.get(key), expected));
  }

  number(key: string, fallback?: number): number {
    const value = toNumber(this.get(key) ?? fallback);
    if (Number.isNaN(value)) this.refuse(key, "a number");
    if (Math.abs(value) > MAX_NUMBER) this.refuse(key, `at most ${MAX_NUMBER} in size`);
    // Adding 0 turns -0 into 0.
    return value + 0;
  }

  /** The nearest whole number, since some exporters write fractions of a pixel. */
  whole(key: string, fallback?: number): number {
    return Math.round(this.number(key, fallback)) + 0;
  }

  /** A whole number that is not negative. */
  size(key: string, fallback?: number): number {
    const value = this.whole(key, fallback);
    return value >= 0 ? value : this.refuse(key, "0 or more");
  }

  /** The side of a cell or a tile. */
  side(key: string): number {
    const value = this.size(key);
    return value >= 1 && value <= MAX_SIDE ? value : this.refuse(key, `from 1 to ${MAX_SIDE}`);
  }

  text(key: string, fallback?: string): string {
    const value = this.get(key) ?? fallback;
    return typeof value === "string" || typeof value === "number" ? String(value) : this.refuse(key, "text");
  }

  /** The first choice is the fallback. */
  choice<T extends string>(key: string, choices: readonly T[]): T {
    const text = this.text(key, choices[0]);
    return choices.find((choice) => choice === text) ?? this.refuse(key, `one of ${showSome(choices)}`);
  }

  flag(key: string, fallback = false): boolean {
    const value = this.get(key) ?? fallback;
    const word = typeof value === "object" ? "" : String(value).trim().toLowerCase();
    if (!["true", "1", "false", "0"].includes(word)) this.refuse(key, "true or false");
    return word === "true" || word === "1";
  }

  /** An object within this one. An absent one has no fields. */
  child(key: string): Fields {
    const value = this.get(key) ?? {};
    return isRecord(value) ? new Fields(value, this.label, `${this.path}${key}.`) : this.refuse(key, "an object");
  }

  /** An absent list is empty. */
  list(key: string): unknown[] {
    const value = this.get(key) ?? [];
    return Array.isArray(value) ? value : this.refuse(key, "a list");
  }

  /** A list of objects. Errors call each `noun` and its position. */
  children(key: string, noun: string): Fields[] {
    return Array.from(this.list(key), (value, index) => new Fields(value, `${noun} ${index}`));
  }
}
