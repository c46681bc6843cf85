import { DATA_FOLDER, type FileSystem, Keeper, readKept } from "./files";
import { fetched, HOME, type Site } from "./site";

/** As much of Pyodide as is used here. */
export interface Pyodide {
  FS: FileSystem;
  loadedPackages: Record<string, string>;
  loadPackage(names: string[]): Promise<unknown>;
  registerJsModule(name: string, module: object): void;
  runPython(code: string): unknown;
  unpackArchive(archive: ArrayBuffer, format: string, options: { extractDir: string }): void;
}

interface Loader {
  loadPyodide: (options: object) => Promise<Pyodide>;
}

/** Starts Python with these archives unpacked and the user's files in place. All are fetched at once. */
export async function startPython(site: Site, archives: string[], options: object = {}): Promise<Pyodide> {
  const [pyodide, kept, ...contents] = await Promise.all([
    loadRuntime(site, options),
    readKept(),
    ...archives.map(async (address) => (await fetched(address)).arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]") as string;
  for (const content of contents) pyodide.unpackArchive(content, "zip", { extractDir });
  const keeper = new Keeper(pyodide.FS, kept);
  pyodide.registerJsModule("istanbul_widget_keeper", { keep: keeper.keep, failure: keeper.failure });
  return pyodide;
}

async function loadRuntime({ pyodide: { folder, suffix } }: Site, options: object): Promise<Pyodide> {
  const indexURL = new URL(folder, HOME).href;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide${suffix}`) as Promise<Loader>,
    import(`${indexURL}pyodide.asm${suffix}`) as Promise<{ default: unknown }>,
  ]);
  const env = { ISTANBUL_WIDGET_DATA: DATA_FOLDER };
  return loadPyodide({ ...options, indexURL, createPyodideModule, env });
}
