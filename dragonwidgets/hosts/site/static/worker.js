// A Web Worker with a Python in it, for a page's board or for its slow work. See browser/start.py.

import createPyodideModule from "./python/pyodide.asm.js";
import { loadPyodide } from "./python/pyodide.js";

const FOLDER = new URL("python/", import.meta.url);
const fetchFile = self.fetch;

function fail(error) {
  console.error(error);
  self.postMessage({ kind: "failed" });
}

/** It tells of a failure itself, since Pyodide would only wait for ever. */
async function unpacked(name) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      self.postMessage({ kind: "loaded", text: chunk.length });
      stream.enqueue(chunk);
    },
  });
  const { readable, writable } = new TransformStream({}, {}, { highWaterMark: Infinity });
  fetchFile(new URL(name, FOLDER))
    .then(({ body }) => body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")))
    .then((stream) => stream.pipeTo(writable))
    .catch(fail);
  return new Response(readable, { headers: { "Content-Type": "application/wasm" } });
}

function post(kind, text, bytes) {
  const data = bytes.toJs();
  self.postMessage({ kind, text, data }, [data.buffer]);
}

async function start() {
  const [role, language] = self.name.split(" ");
  const archives = ["numpy.bin", "packages.bin"];
  if (language !== "en") archives.push(`words/${language}.bin`);
  const packages = archives.map((name) => unpacked(name).then((whole) => whole.arrayBuffer()));
  // Pyodide takes these two only from fetch.
  const given = { "pyodide.asm.wasm": "interpreter.bin", "python_stdlib.zip": "library.bin" };
  self.fetch = (address) => {
    const name = given[String(address).split("/").pop()];
    return name ? unpacked(name) : fetchFile(address);
  };
  const python = await loadPyodide({
    indexURL: FOLDER.href,
    createPyodideModule,
    env: { PYTHONOPTIMIZE: "2" }, // as browser/rehearsal.py compiles
    stderr: console.error,
  });
  for (const archive of packages) python.unpackArchive(await archive, "zip");
  const hear = python
    .pyimport("dragonwidgets.hosts.site.browser.start")
    .start(role, post, language);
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
    fail(error);
  }
};
