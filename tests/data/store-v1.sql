BEGIN TRANSACTION;
CREATE TABLE log (
  match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
  seq INTEGER NOT NULL,   -- from 0; the key lets only one of two racing writers have each
  entry TEXT NOT NULL,
  PRIMARY KEY (match, seq)
);
INSERT INTO "log" VALUES('sample',0,'{"do": "open", "record": {"format": "dragonwidgets-match", "version": 1, "game": "ludo-dash", "rules": {"tokens": 1, "enter_on": [6], "finish": "exact", "stop_at_win": true, "six_again": true, "three_sixes": false, "captures": true, "capture_bonus": false, "safe_cells": false, "blockades": false, "jumps": []}, "seats": [{"name": "Red", "player": "human"}, {"name": "Green", "player": "human"}, {"name": "Yellow", "player": "human"}], "dice": {"seed": "1", "script": [6, 2, 3]}, "turns": [], "now": {"positions": [[-1], [-1], [-1]], "turn": 0, "die": null, "winner": null}, "checksums": {"game": "972e5692", "rules": "aa5b7c08", "seats": "3c60b7b5", "dice": "54b9cc44", "turns": "0d4cbb29", "now": "b1003d28"}}}');
INSERT INTO "log" VALUES('sample',1,'{"do": "seat", "seat": 0, "name": "Red", "player": "human", "holder": "host"}');
INSERT INTO "log" VALUES('sample',2,'{"do": "seat", "seat": 1, "name": "Bo", "player": "human", "holder": "guest"}');
INSERT INTO "log" VALUES('sample',3,'{"do": "seat", "seat": 2, "name": "Yellow", "player": "hunter", "holder": null}');
INSERT INTO "log" VALUES('sample',4,'{"do": "roll", "die": 6}');
INSERT INTO "log" VALUES('sample',5,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('sample',6,'{"do": "roll", "die": 2}');
INSERT INTO "log" VALUES('sample',7,'{"do": "undo", "steps": 2}');
INSERT INTO "log" VALUES('sample',8,'{"do": "roll", "die": 2}');
INSERT INTO "log" VALUES('sample',9,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('sample',10,'{"do": "roll", "die": 3}');
CREATE TABLE matches (
  id TEXT PRIMARY KEY,
  board TEXT NOT NULL,
  view TEXT NOT NULL,     -- the board's own options, as JSON
  host TEXT,              -- who opened the room; NULL for a match on one device
  touched REAL NOT NULL,  -- seconds since 1970
  summary TEXT            -- what the gallery lists; NULL if there is nothing to resume
);
INSERT INTO "matches" VALUES('sample','ludo-dash','{"toolbar": true}','host',1.79819116575723791126e+09,'Round 1 · Red, Bo, Yellow');
CREATE TABLE visits (
  match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
  visitor TEXT NOT NULL,  -- the SHA-256 of a browser's secret
  seen REAL NOT NULL,
  PRIMARY KEY (match, visitor)
);
INSERT INTO "visits" VALUES('sample','guest',1.7981911657573456764e+09);
CREATE INDEX visits_by_visitor ON visits (visitor);
COMMIT;
PRAGMA user_version = 1;
