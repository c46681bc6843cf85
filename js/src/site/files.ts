// The user's games and progress. Python works on files in memory, and each change is copied to IndexedDB and
// to the site's other tabs. Emscripten's own IDBFS would delete whatever another tab had added.
import { HOME } from "./site";

export const DATA_FOLDER = "/home/pyodide/istanbul-widget";

/** Two sites on one server keep their files apart. */
const NAME = `istanbul-widget ${HOME.pathname}`;
const FILES = "files";

/** As much of Emscripten's file system as is used here. */
export interface FileSystem {
  analyzePath(path: string): { exists: boolean };
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array;
  unlink(path: string): void;
  utime(path: string, accessed: number, modified: number): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

/** A file as it now is. One without `bytes` is gone. */
interface Copy {
  path: string;
  bytes?: Uint8Array;
  modified: number;
}

interface Kept {
  /** The database, or why there is none. */
  database: IDBDatabase | string;
  /** Grows by other tabs' changes until a keeper takes the `channel` over. */
  copies: Copy[];
  channel: BroadcastChannel;
}

export function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error());
  });
}

function reason(error: unknown): string {
  return error instanceof Error ? error.name : "AbortError";
}

export async function readKept(): Promise<Kept> {
  const copies: Copy[] = [];
  const channel = new BroadcastChannel(NAME);
  channel.onmessage = (event: MessageEvent<Copy>) => copies.push(event.data);
  try {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "path" });
    const database = await resultOf(opening);
    copies.unshift(...((await resultOf(database.transaction(FILES).objectStore(FILES).getAll())) as Copy[]));
    return { database, copies, channel };
  } catch (error) {
    return { database: reason(error), copies, channel };
  }
}

/** What `BrowserFolder` in `storage/store.py` is handed. */
export class Keeper {
  private readonly database: IDBDatabase | string;
  private readonly channel: BroadcastChannel;
  /** The files whose copying failed, and why. */
  private readonly failed = new Map<string, string>();

  constructor(
    private readonly disk: FileSystem,
    { database, copies, channel }: Kept,
  ) {
    this.database = database;
    this.channel = channel;
    for (const copy of copies) this.putOnDisk(copy);
    channel.onmessage = (event: MessageEvent<Copy>) => this.putOnDisk(event.data);
  }

  keep = (path: string): void => {
    if (typeof this.database === "string") return;
    const bytes = this.disk.analyzePath(path).exists ? this.disk.readFile(path) : undefined;
    const copy: Copy = { path, bytes, modified: Date.now() };
    this.channel.postMessage(copy);
    try {
      const transaction = this.database.transaction(FILES, "readwrite");
      transaction.oncomplete = () => this.failed.delete(path);
      transaction.onabort = () => this.failed.set(path, reason(transaction.error));
      if (bytes) transaction.objectStore(FILES).put(copy);
      else transaction.objectStore(FILES).delete(path);
      transaction.commit(); // at once, and not only when a long cell has ended
    } catch (error) {
      this.failed.set(path, reason(error));
    }
  };

  failure = (): string => {
    if (typeof this.database === "string") return this.database;
    for (const path of this.failed.keys()) this.keep(path);
    return [...this.failed.values()][0] ?? "";
  };

  private putOnDisk({ path, bytes, modified }: Copy): void {
    if (bytes) {
      this.disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.disk.writeFile(path, bytes);
      this.disk.utime(path, modified, modified);
    } else if (this.disk.analyzePath(path).exists) this.disk.unlink(path);
  }
}
