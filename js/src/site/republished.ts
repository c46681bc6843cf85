// JupyterLite saves a copy of each notebook that is opened, and from then on shows that in place of the
// published one. So before it starts, its copies are compared with what is published now.
import { resultOf } from "./files";
import { HOME, type Site } from "./site";

const LITE = new URL("lite/", HOME);
const FILES = "files";

/** `published` holds the cells' text as it was published, and stays as it is while a student works. */
interface Notebook {
  cells: { source: string | string[] }[];
  metadata: { istanbul_widget?: { published: string[] } };
}

/** What is used of JupyterLite's record of a file. */
interface Saved {
  name: string;
  path: string;
  type: string;
  content: Notebook;
}

const publishedText = (notebook: Notebook) => JSON.stringify(notebook.metadata.istanbul_widget?.published);

function textOf({ cells }: Notebook): string {
  return JSON.stringify(cells.map(({ source }) => [source].flat().join("")).filter(Boolean));
}

async function openSavedFiles(): Promise<IDBDatabase | null> {
  const name = `JupyterLite Storage - ${LITE.pathname}`;
  const known = await indexedDB.databases();
  return known.some((each) => each.name === name) ? resultOf(indexedDB.open(name)) : null;
}

async function published(path: string): Promise<Notebook | null> {
  const address = new URL(`files/${path.split("/").map(encodeURIComponent).join("/")}`, LITE);
  const response = await fetch(address, { cache: "no-cache" });
  return response.ok ? ((await response.json()) as Notebook) : null;
}

/** A copy that was only run gives way. One that was written in stays, and gets the new version beside it. */
async function renew(database: IDBDatabase, saved: Saved, taken: Set<string>): Promise<void> {
  const latest = await published(saved.path);
  if (!latest || publishedText(latest) === publishedText(saved.content)) return;
  const files = database.transaction(FILES, "readwrite").objectStore(FILES);
  if (textOf(saved.content) === publishedText(saved.content)) {
    await resultOf(files.delete(saved.path));
    return;
  }
  let number = 2;
  const numbered = (name: string) => name.replace(/\.ipynb$/, ` (${number}).ipynb`);
  while (taken.has(numbered(saved.path))) number++;
  const path = numbered(saved.path);
  const dates = { created: new Date().toISOString(), last_modified: new Date().toISOString() };
  files.put({ ...saved, ...dates, name: numbered(saved.name), path, content: latest }, path);
  saved.content.metadata.istanbul_widget = latest.metadata.istanbul_widget;
  await resultOf(files.put(saved, saved.path));
}

export async function renewNotebooks({ files }: Site["notebooks"]): Promise<void> {
  const database = await openSavedFiles();
  if (!database) return;
  try {
    const all = (await resultOf(database.transaction(FILES).objectStore(FILES).getAll())) as Saved[];
    const taken = new Set([...files, ...all.map(({ path }) => path)]);
    const copies = all.filter(
      ({ path, type, content }) =>
        type === "notebook" && files.includes(path) && content.metadata.istanbul_widget,
    );
    await Promise.all(copies.map((saved) => renew(database, saved, taken)));
  } finally {
    database.close();
  }
}
