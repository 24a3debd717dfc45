import { MissingFile, messageOf } from "../errors";
import { MAX_SILENCE } from "../limits";
import { type Bytes, readStream } from "./bytes";
import { checkFileSize } from "./checks";

/** Storage buckets answer 403 for a file that they do not have. */
const MISSING_STATUSES = [403, 404, 410];

/** Fetches a file. It gives up on one that grows too large, and on a server that falls silent. */
export async function download(url: URL): Promise<Bytes> {
  const request = new AbortController();
  const giveUp = (): void => request.abort(new Error(`The server sent nothing for ${MAX_SILENCE / 1000} seconds.`));
  let silence = setTimeout(giveUp, MAX_SILENCE);
  try {
    const response = await fetch(url, { signal: request.signal });
    checkStatus(response);
    checkFileSize(Number(response.headers.get("content-length")) || 0);
    if (!response.body) return new Uint8Array();
    return await readStream(response.body, (length) => {
      checkFileSize(length);
      clearTimeout(silence);
      silence = setTimeout(giveUp, MAX_SILENCE);
    });
  } catch (error) {
    request.signal.throwIfAborted();
    request.abort();
    // A network's failure comes as a TypeError.
    throw error instanceof TypeError ? new Error(explainFailure(url, error), { cause: error }) : error;
  } finally {
    clearTimeout(silence);
  }
}

function checkStatus({ ok, status, statusText }: Response): void {
  if (ok) return;
  const answer = `${status} ${statusText}`.trim();
  throw new (MISSING_STATUSES.includes(status) ? MissingFile : Error)(`The server answered ${answer}.`);
}

/** A browser does not tell a page why a request failed, so this names the likely cause. */
function explainFailure(url: URL, error: TypeError): string {
  const failure = `The request failed (${messageOf(error.cause ?? error) || error.message}).`;
  if (typeof location === "undefined") return failure;
  if (url.protocol === "file:") return `${failure} A page cannot read file: addresses, so serve the folder over HTTP.`;
  if (url.origin === location.origin) return failure;
  return `${failure} It goes to another origin, whose server must allow CORS with Access-Control-Allow-Origin.`;
}
