// Files and servers that last for one test.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

const contentOf = (value) => (typeof value === "string" || ArrayBuffer.isView(value) ? value : JSON.stringify(value));

/** Writes text, bytes or JSON by path into a new folder. Returns a function that gives a file's full path. */
export function folderWith(files) {
  const root = mkdtempSync(join(tmpdir(), "hitmask-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contentOf(content));
  }
  return (path) => join(root, path);
}

const notFound = (response) => response.writeHead(404).end();

/** Serves files by path on loopback. A function answers for itself, and `otherwise` answers for a missing file. */
export async function serverWith(files, { otherwise = notFound, cors = false } = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url, "http://127.0.0.1");
    const path = decodeURIComponent(pathname.slice(1));
    const file = files[path + search] ?? files[path] ?? otherwise;
    requests.push(path);
    if (cors) response.setHeader("Access-Control-Allow-Origin", "*");
    if (typeof file === "function") file(response);
    else response.end(contentOf(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}
