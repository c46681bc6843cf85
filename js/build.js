// Bundles each src/entries/NAME.tsx to istanbul_widget/static/NAME.js.
// --watch rebuilds on every change; --check writes nothing, and fails if the bundles there are stale.
import console from "node:console";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import * as esbuild from "esbuild";

const ROOT = import.meta.dirname;
const ENTRIES = path.join(ROOT, "src", "entries");
const STATIC = path.join(ROOT, "..", "istanbul_widget", "static");
const COMMON = { absWorkingDir: ROOT, bundle: true, minify: true, charset: "utf8" };

/** A shadow root takes its styles as text, so a stylesheet is bundled by itself and imported as a string. */
const cssAsText = {
  name: "css-as-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async (file) => {
      const { outputFiles, metafile } = await esbuild.build({
        ...COMMON,
        entryPoints: [file.path],
        target: ["chrome111", "firefox115", "safari16.4"],
        metafile: true,
        write: false,
      });
      const watchFiles = Object.keys(metafile.inputs).map((input) => path.join(ROOT, input));
      return { contents: outputFiles[0].text.trim(), loader: "text", watchFiles };
    });
  },
};

function optionsFor(name) {
  return {
    ...COMMON,
    entryPoints: [path.join(ENTRIES, `${name}.tsx`)],
    outfile: path.join(STATIC, `${name}.js`),
    // The replay is a plain script in an exported page; anywidget loads the others as modules.
    format: name === "replay" ? "iife" : "esm",
    target: "es2022",
    plugins: [cssAsText],
    logLevel: "info",
  };
}

function namesIn(folder, extension) {
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return files.filter((file) => file.endsWith(extension)).map((file) => path.basename(file, extension));
}

async function isFresh(name) {
  const [bundle] = (await esbuild.build({ ...optionsFor(name), write: false, logLevel: "error" }))
    .outputFiles;
  return existsSync(bundle.path) && readFileSync(bundle.path, "utf8") === bundle.text;
}

async function check(names) {
  for (const name of new Set([...names, ...namesIn(STATIC, ".js")])) {
    if (names.includes(name) && (await isFresh(name))) continue;
    const remedy = names.includes(name) ? "run `npm run build` in js/" : "it has no entry, so delete it";
    console.error(`istanbul_widget/static/${name}.js is stale: ${remedy}.`);
    process.exitCode = 1;
  }
}

const names = namesIn(ENTRIES, ".tsx");
if (process.argv.includes("--check")) {
  await check(names);
} else if (process.argv.includes("--watch")) {
  for (const name of names) await (await esbuild.context(optionsFor(name))).watch();
} else {
  for (const name of names) await esbuild.build(optionsFor(name));
}
