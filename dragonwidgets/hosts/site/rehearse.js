// bundle.py runs this under Node.js, in a folder with Pyodide and the packages.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip");
try {
  const { rehearse } = python.pyimport(process.argv[2]);
  writeFileSync("compiled.zip", rehearse().toJs());
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
