// Compares the paths of a user's files with those that an atlas has from the artist's machine.

/** A path as it is compared: an accent is one character on Windows and two on macOS, and a query is no part of it. */
export const plainPath = (path: string): string =>
  path
    .replaceAll("\\", "/")
    .replace(/\?\w*=?[\w.]*$/, "")
    .normalize()
    .toLowerCase();

export const baseName = (path: string): string => path.replace(/.*[\\/]/s, "");

export const isSameName = (a: string, b: string): boolean => baseName(plainPath(a)) === baseName(plainPath(b));

/** The plain path to which a link in a file leads. */
export function pathBeside(file: string, link: string): string {
  const parts = plainPath(file).split("/").slice(0, -1);
  for (const part of plainPath(link).trim().split(/\/+/)) {
    if (part === ".." && parts.length > 0) parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
