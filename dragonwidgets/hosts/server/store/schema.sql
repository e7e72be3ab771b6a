-- Version 4 of the store. docs/serving.md describes the entries of the log, and a plan.
-- It only adds to the earlier versions. schema.py also rewrites their summaries, which were English.
CREATE TABLE IF NOT EXISTS matches (
  id TEXT PRIMARY KEY,
  board TEXT NOT NULL,
  view TEXT NOT NULL,     -- the board's own options, as JSON
  host TEXT,              -- who opened the room; NULL for a match on one device
  touched REAL NOT NULL,  -- seconds since 1970
  summary TEXT            -- a Summary, as JSON; NULL if the gallery does not list it
);
CREATE TABLE IF NOT EXISTS log (
  match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
  seq INTEGER NOT NULL,   -- from 0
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
CREATE TABLE IF NOT EXISTS classes (
  id TEXT PRIMARY KEY,
  code TEXT NOT NULL UNIQUE,  -- what pupils type
  teacher TEXT NOT NULL,
  title TEXT NOT NULL,        -- of its game
  plan TEXT NOT NULL,         -- the teacher's choices, as JSON
  touched REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS class_tables (
  match TEXT PRIMARY KEY,     -- written before its match is
  class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE
);
CREATE INDEX IF NOT EXISTS tables_by_class ON class_tables (class);
CREATE TRIGGER IF NOT EXISTS matches_go_with_their_class AFTER DELETE ON class_tables
BEGIN
  DELETE FROM matches WHERE id = OLD.match;
END;
