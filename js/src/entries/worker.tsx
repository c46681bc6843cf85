// The web worker of the site's first page. It starts Python, and then only passes text to and from it.
import { startPython } from "../site/pyodide";
import type { Site } from "../site/site";
import type { FromWorker } from "../site/WorkerLink";

const tell = (news: FromWorker) => postMessage(JSON.stringify(news));
const fail = (error: unknown) => tell({ type: "failed", reason: String(error) });

/** Counts all that is fetched, also by Pyodide, which tells nothing of its progress. */
function countFetchedBytes(): void {
  const fetchAsUsual = fetch;
  let bytes = 0;
  const count = async (body: ReadableStream<Uint8Array>) => {
    const reader = body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read())
      tell({ type: "fetched", bytes: (bytes += part.value.length) });
  };
  self.fetch = async (...what) => {
    // Pyodide would only log some failures, and then wait for ever.
    const response = await fetchAsUsual(...what).catch((error: unknown) => {
      fail(error);
      throw error;
    });
    const { body } = response.clone();
    if (!response.ok) fail(`${response.url}: ${response.status} ${response.statusText}`);
    else if (body) count(body).catch(fail);
    return response;
  };
}

async function start(site: Site): Promise<(request: string) => void> {
  countFetchedBytes();
  const pyodide = await startPython(site, site.game.archives);
  tell({ type: "unpacked" });
  const code = "from istanbul_widget.hosts.worker import Worker\nlambda post: Worker(post).receive";
  const connect = pyodide.runPython(code) as (post: (text: string) => void) => (request: string) => void;
  return connect((text) => postMessage(text));
}

onmessage = (first: MessageEvent<Site>) => {
  const started = start(first.data);
  onmessage = ({ data }: MessageEvent<string>) => started.then((receive) => receive(data)).catch(fail);
};
