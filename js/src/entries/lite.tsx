import { type Pyodide, startPython } from "../site/pyodide";
import { renewNotebooks } from "../site/republished";
import { fetched, type Site } from "../site/site";

async function readSite(): Promise<Site> {
  return (await (await fetched("site.json", { cache: "no-cache" })).json()) as Site;
}

/** JupyterLite's page waits for this before it starts. */
export async function preparePage(): Promise<void> {
  await renewNotebooks((await readSite()).notebooks);
}

/** JupyterLite's kernel takes this for Pyodide's own, and so starts with the package and the user's files. */
export async function loadPyodide(options: object): Promise<Pyodide> {
  const site = await readSite();
  const { archives, unpacked, packages } = site.kernel;
  const pyodide = await startPython(site, archives, { ...options, packages: [] });
  // Or else a cell that imports one of them would have Pyodide unpack its own copy over it.
  for (const name of unpacked) pyodide.loadedPackages[name] = "default channel";
  if (packages.length) await pyodide.loadPackage(packages);
  pyodide.runPython("__import__('istanbul_widget.hosts.missing').hosts.missing.explain_missing_packages()");
  return pyodide;
}
