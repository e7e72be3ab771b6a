// The matches that this browser keeps. docs/site.md describes an entry.

const VERSION = 2;
const SPARE_KEPT = 10; // of finished matches, and again of those that nobody has played
const SITE = `dragonwidgets ${new URL("..", import.meta.url).pathname}`;
const OURS = `${SITE} match `;
const SCORE = `${SITE} score`; // of the finished matches that are no longer kept
const LEVELS = ["easy", "medium", "hard", "other"];

const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

const isFull = (error) => error.name === "QuotaExceededError";
const textOr = (value, otherwise) => (typeof value === "string" && value ? value : otherwise);

/** Reads the facts of a match. Version 1 had them in English. Damage leaves none. */
function readSummary(stored) {
  const worded = typeof stored === "string" && stored.match(/^Round (\d+) · (.*)$/);
  if (worded) return { round: Number(worded[1]), names: worded[2].split(", ") };
  const { round, names, winner, level, won } = stored ?? {};
  if (!Number.isInteger(round) || !Array.isArray(names)) return {};
  const facts = { round, names: names.filter((name) => typeof name === "string") };
  if (!Number.isInteger(winner) || !facts.names[winner]) return facts;
  return { ...facts, winner, level: LEVELS.includes(level) ? level : null, won: won === true };
}

/** Reads an entry. Only its record is needed: any other damaged field gets a stand-in. */
function read(id, text) {
  let entry = {};
  try {
    const stored = JSON.parse(text);
    if (stored.version >= 1 && stored.version <= VERSION) entry = stored;
  } catch {} // it is listed as unreadable
  const record = textOr(entry.record, "");
  const link = textOr(entry.link, "");
  return {
    id,
    record,
    link,
    began: textOr(entry.began, link),
    title: textOr(entry.title, ""),
    summary: record && entry.summary === null ? null : readSummary(entry.summary),
    touched: typeof entry.touched === "number" && new Date(entry.touched) > 0 ? entry.touched : 0,
  };
}

/** Null if there is none. One that cannot be read has no record, and is never written over. */
export function find(id) {
  try {
    const text = localStorage.getItem(OURS + id);
    return text === null ? null : read(id, text);
  } catch {
    return null;
  }
}

let latest = 0; // the date of the newest entry that this page has seen

/** Lists every entry, the latest first. */
function all() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(OURS));
    const entries = keys.map((key) => find(key.slice(OURS.length))).filter(Boolean);
    entries.sort((a, b) => b.touched - a.touched);
    latest = Math.max(latest, entries[0]?.touched ?? 0);
    return entries;
  } catch {
    return [];
  }
}

const goesOn = ({ record, summary }) => summary && !(record && "winner" in summary);
export const unfinished = () => all().filter(goesOn);
export const finished = () => spare().finished;
export const addressOf = ({ link, id }) => `play.html?${link}&match=${id}`;

/** Gives the wins and losses against each level, of the matches that are no longer kept. */
export function earlierScores() {
  let stored;
  try {
    stored = JSON.parse(localStorage.getItem(SCORE));
  } catch {} // it begins again
  const count = (value) => (Number.isSafeInteger(value) ? value : 0);
  return Object.fromEntries(LEVELS.map((at) => [at, [0, 1].map((n) => count(stored?.[at]?.[n]))]));
}

/** Deletes an entry. Its result still counts. */
export function forget(id) {
  const { level, won } = find(id)?.summary ?? {};
  localStorage.removeItem(OURS + id);
  if (!level) return;
  const scores = earlierScores();
  scores[level][won ? 0 : 1]++;
  localStorage.setItem(SCORE, JSON.stringify({ version: 1, ...scores }));
}

function isUnplayed({ summary, record }) {
  try {
    return !summary && JSON.parse(record).turns.length === 0;
  } catch {
    return false;
  }
}

/** Lists the entries that may be given up, the latest first. An unfinished match never is. */
function spare() {
  const entries = all().filter((entry) => !goesOn(entry));
  const unplayed = entries.filter(isUnplayed);
  return { unplayed, finished: entries.filter((entry) => !unplayed.includes(entry)) };
}

function tidy() {
  for (const entries of Object.values(spare())) {
    for (const entry of entries.slice(SPARE_KEPT)) forget(entry.id);
  }
}

/** Deletes the entry that will be missed least, to make room for this one. False if none can go. */
function makeRoom(id, entry) {
  const { unplayed, finished } = spare();
  const choice = isUnplayed(entry) ? unplayed : [...finished, ...unplayed];
  const last = choice.findLast((other) => other.id !== id);
  if (last) forget(last.id);
  return Boolean(last);
}

function put(id, entry) {
  // With the clock set back, a new match would look the oldest, and be the first to go.
  latest = Math.max(Date.now(), latest + 1);
  const text = JSON.stringify({ version: VERSION, touched: latest, ...entry });
  while (true) {
    try {
      return localStorage.setItem(OURS + id, text);
    } catch (error) {
      if (!isFull(error) || !makeRoom(id, entry)) throw error;
    }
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
      tidy();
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
      return isFull(error) ? "full" : "refused";
    }
  }
}
