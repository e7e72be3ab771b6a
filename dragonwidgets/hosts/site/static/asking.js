// Asks the site's Python for a page, as a served page asks its server. See browser/forms.py.

import { startPython } from "./python.js";

const site = JSON.parse(document.querySelector("[data-site]").dataset.site);
const notes = document.getElementById("starting").content.cloneNode(true);
const [waitNote, failureNote] = notes.children;

/** Names the page of an address, in whatever language: "make" for make.de.html?made=… */
export const pageOf = (address) =>
  new URL(address, location).pathname.split("/").pop().split(".")[0] || "index";

let python = null;

function start() {
  const waiting = [];
  let loaded = 0;
  const worker = startPython("forms", ({ kind, text }) => {
    if (kind === "loaded") {
      loaded += text;
      waitNote.querySelector("progress").value = (0.9 * loaded) / site.bytes;
    } else if (kind === "answer") waiting.shift().resolve(JSON.parse(text));
    else {
      worker.terminate();
      python = null; // the next question tries again
      for (const { reject } of waiting) reject(new Error(failureNote.textContent));
    }
  });
  const ask = (question, data) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      const folder = new URL("./", location).href;
      const text = JSON.stringify({ ...question, folder, site });
      worker.postMessage({ kind: "ask", text, data });
    });
  return { ask, started: ask({ page: "" }) };
}

/** Starts Python if need be, and is fulfilled once it runs. Unless `quietly`, a note says so. */
export async function ready({ quietly = false } = {}) {
  python ??= start();
  const timer = quietly || setTimeout(() => document.body.append(waitNote), 100);
  failureNote.remove();
  try {
    await python.started;
  } catch (error) {
    document.body.append(failureNote);
    throw error;
  } finally {
    if (!quietly) {
      clearTimeout(timer);
      waitNote.remove();
    }
  }
}

/** Gives `{ html }`, `{ address }`, `{ name, kind, text }` of a file, `{ entry }` or `{ refusal }`. */
export async function ask(address, more = {}, data = undefined) {
  await ready({ quietly: true });
  const query = new URL(address, location).search.slice(1);
  return python.ask({ page: pageOf(address), query, ...more }, data);
}
