// The matches that this browser keeps. docs/site.md describes an entry.

const VERSION = 1;
const FINISHED_KEPT = 10;
const OURS = `dragonwidgets ${new URL("..", import.meta.url).pathname} match `;

const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

/** Null if there is none. One that cannot be read has no record, and is never written over. */
export function find(id) {
  let text = null;
  try {
    text = localStorage.getItem(OURS + id);
    const entry = text === null ? null : { ...JSON.parse(text), id };
    return entry && entry.version !== VERSION ? { id, record: "" } : entry;
  } catch {
    return text && { id, record: "" };
  }
}

/** The latest first. */
function all() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(OURS));
    const entries = keys.map((key) => find(key.slice(OURS.length)));
    return entries.filter((entry) => entry?.record).sort((a, b) => b.touched - a.touched);
  } catch {
    return [];
  }
}

export const unfinished = () => all().filter((entry) => entry.summary);
export const addressOf = ({ link, id }) => `play.html?${link}&match=${id}`;
export const forget = (id) => localStorage.removeItem(OURS + id);

/** An unfinished match is never given up for room. */
function tidy(spared) {
  const finished = all().filter((entry) => !entry.summary);
  for (const entry of finished.slice(spared)) forget(entry.id);
}

function put(id, entry) {
  const text = JSON.stringify({ version: VERSION, touched: Date.now(), ...entry });
  try {
    localStorage.setItem(OURS + id, text);
  } catch {
    tidy(0);
    localStorage.setItem(OURS + id, text);
  }
}

/** One page's match. */
export class Place {
  constructor(link, stored) {
    this.link = link;
    this.began = stored?.began ?? link;
    this.id = stored?.id ?? newId();
    this.known = stored?.record; // what this page last read or wrote
    try {
      tidy(FINISHED_KEPT);
    } catch {} // saving will say why
  }

  /** Whether another tab has played on. */
  get overtaken() {
    const there = find(this.id);
    return there !== null && there.record !== this.known;
  }

  /** The last is this page's match, and any before it were given up for it. Returns any trouble. */
  save(entries) {
    const { began } = this;
    const { id: _, ...own } = entries.pop();
    this.link = own.link;
    try {
      for (const { id, ...entry } of entries) put(id, { began, ...entry });
      const there = find(this.id)?.record ?? this.known;
      if (there !== this.known) {
        if (own.record === this.known) return "";
        // The two tabs have gone different ways, and both are kept.
        if (own.record !== there) this.id = newId();
      }
      put(this.id, { began, ...own });
      this.known = own.record;
      return "";
    } catch (error) {
      const full = error.name === "QuotaExceededError";
      return full ? "this browser's storage is full" : "this browser refuses to keep it";
    }
  }
}
