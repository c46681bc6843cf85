// node compile.mjs PYODIDE FOLDER MODULE...
// Imports the modules from FOLDER under Pyodide, which leaves there the bytecode of all that they need.
import { pathToFileURL } from "node:url";

const [runtime, folder, ...modules] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: runtime });
pyodide.mountNodeFS("/packages", folder);
pyodide.runPython("import sys; sys.dont_write_bytecode = False; sys.path.append('/packages')");
try {
  pyodide.runPython(`import ${modules.join(", ")}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
