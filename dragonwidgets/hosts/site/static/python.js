/** Starts a Web Worker with a Python in it. browser/start.py has the roles. */
export function startPython(role, hear) {
  const name = `${role} ${window.siteLanguage}`;
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => hear({ kind: "failed" });
  return worker;
}
