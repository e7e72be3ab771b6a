// A Web Worker with a Python in it, for a page's board or for its slow work. See browser/start.py.

import createPyodideModule from "./python/pyodide.asm.js";
import { loadPyodide } from "./python/pyodide.js";

const FOLDER = new URL("python/", import.meta.url);
const fetchFile = self.fetch;

async function unpacked(name) {
  const response = await fetchFile(new URL(name, FOLDER));
  if (!response.ok) throw new Error(`${name} is not there (${response.status}).`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      self.postMessage({ kind: "loaded", text: chunk.length });
      stream.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

function post(kind, text, bytes) {
  const data = bytes.toJs();
  self.postMessage({ kind, text, data }, [data.buffer]);
}

async function start() {
  const packages = unpacked("packages.bin");
  packages.catch(() => {}); // it is awaited below
  const [interpreter, library] = await Promise.all(
    ["interpreter.bin", "library.bin"].map(unpacked),
  );
  // Pyodide takes these two only from fetch.
  const given = { "pyodide.asm.wasm": interpreter, "python_stdlib.zip": library };
  self.fetch = async (address) => {
    const body = given[String(address).split("/").pop()];
    const headers = { "Content-Type": "application/wasm" };
    return body ? new Response(body, { headers }) : fetchFile(address);
  };
  const python = await loadPyodide({
    indexURL: FOLDER.href,
    createPyodideModule,
    env: { PYTHONOPTIMIZE: "2" }, // as browser/rehearsal.py compiles
    stderr: console.error,
  });
  for (const name of Object.keys(given)) delete given[name];
  python.unpackArchive(await packages, "zip");
  const hear = python.pyimport("dragonwidgets.app.site.browser.start").start(self.name, post);
  return ({ kind, text = "", data = new Uint8Array() }) => {
    const bytes = python.toPy(data);
    hear(kind, text, bytes);
    bytes.destroy();
  };
}

const started = start();
self.onmessage = async ({ data }) => {
  try {
    (await started)(data);
  } catch (error) {
    console.error(error);
    self.postMessage({ kind: "failed" });
  }
};
