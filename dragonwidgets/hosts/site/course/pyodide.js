// What JupyterLite's kernel takes for Pyodide: the site's own, with the lessons' packages in it.

const PATIENCE_MILLISECONDS = 15000; // with a firewall that drops requests, and answers nothing
const fetchFile = self.fetch;

/** A browser that keeps the games for offline play has the shared files already. */
async function unpacked(address) {
  const kept = await self.caches?.match(address).catch(() => undefined);
  const response = kept ?? (await fetchFile(address));
  if (!response.ok) throw new Error(`${address} could not be fetched: ${response.status}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function fetchOrGiveUp(address, options) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MILLISECONDS);
  return fetchFile(address, { ...options, signal: stop.signal }).finally(() => clearTimeout(timer));
}

// jupyter-lite.json names `packages` only so that the kernel does not install them again.
export async function loadPyodide({ packages, ...options }) {
  // Asked at every start, since a new export may have moved them while this page was open.
  const list = new URL("places.json", import.meta.url);
  const places = await (await fetchFile(list, { cache: "no-cache" })).json();
  const [shared, own] = [places.shared, places.own].map((place) => new URL(place, list).href);
  const large = ["interpreter.bin", "numpy.bin"].map((name) => shared + name);
  large.push(`${own}library.bin`, `${own}packages.bin`);
  const [pyodide, machine, interpreter, numpy, library, rest] = await Promise.all([
    import(`${shared}pyodide.js`),
    import(`${shared}pyodide.asm.js`),
    ...large.map(unpacked),
  ]);

  const cdn = `https://cdn.jsdelivr.net/pyodide/v${pyodide.version}/full/`;
  // Pyodide takes these two only from fetch.
  const given = { [`${own}pyodide.asm.wasm`]: interpreter, [`${own}python_stdlib.zip`]: library };
  self.fetch = async (address, more) => {
    const data = given[address];
    delete given[address];
    if (data) return new Response(data, { headers: { "Content-Type": "application/wasm" } });
    return (String(address).startsWith(cdn) ? fetchOrGiveUp : fetchFile)(address, more);
  };
  const python = await pyodide.loadPyodide({
    ...options,
    indexURL: own,
    packageBaseUrl: places.cdn ? cdn : own,
    createPyodideModule: machine.default,
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [numpy, rest]) python.unpackArchive(archive, "zip", { extractDir });
  python.pyimport("dragonwidgets.hosts.site.course.kernel").prepare();
  return python;
}
