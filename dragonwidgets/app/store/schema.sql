-- Version 1 of the match store. docs/serving.md describes the entries of the log.
CREATE TABLE IF NOT EXISTS matches (
  id TEXT PRIMARY KEY,
  board TEXT NOT NULL,
  view TEXT NOT NULL,     -- the board's own options, as JSON
  host TEXT,              -- who opened the room; NULL for a match on one device
  touched REAL NOT NULL,  -- seconds since 1970
  summary TEXT            -- what the gallery lists; NULL if there is nothing to resume
);
CREATE TABLE IF NOT EXISTS log (
  match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
  seq INTEGER NOT NULL,   -- from 0; the key lets only one of two racing writers have each
  entry TEXT NOT NULL,
  PRIMARY KEY (match, seq)
);
CREATE TABLE IF NOT EXISTS visits (
  match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
  visitor TEXT NOT NULL,  -- the SHA-256 of a browser's secret
  seen REAL NOT NULL,
  PRIMARY KEY (match, visitor)
);
CREATE INDEX IF NOT EXISTS visits_by_visitor ON visits (visitor);
