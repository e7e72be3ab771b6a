BEGIN TRANSACTION;
CREATE TABLE class_tables (
  match TEXT PRIMARY KEY,     -- written before its match is
  class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE
);
INSERT INTO "class_tables" VALUES('table','class');
CREATE TABLE classes (
  id TEXT PRIMARY KEY,
  code TEXT NOT NULL UNIQUE,  -- what pupils type
  teacher TEXT NOT NULL,
  title TEXT NOT NULL,        -- of its game
  plan TEXT NOT NULL,         -- the teacher's choices, as JSON
  touched REAL NOT NULL
);
INSERT INTO "classes" VALUES('class','BCDFG','teacher','Race to 9','{"link": "game=own&made=1eJyrVirJLMlJVbJSCkpMTlUoyVewVNJRKi4sTSxKLVaystRRSsvMyyzOACpIzknMLVCqBQCXfxAX&seats=human,human&speed=1000", "size": 2, "mystery": true, "favourite": 3, "revealed": false, "curves": ["faces"], "paused": true, "filling": true, "round": 2, "tables": ["table"]}',1.79828381786437225338e+09);
CREATE TABLE log (
  match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
  seq INTEGER NOT NULL,   -- from 0; the key lets only one of two racing writers have each
  entry TEXT NOT NULL,
  PRIMARY KEY (match, seq)
);
INSERT INTO "log" VALUES('table',0,'{"do": "open", "record": {"format": "dragonwidgets-match", "version": 2, "game": "Race to 9", "rules": {"tokens": 1, "enter_on": [1, 2, 3, 4, 5, 6], "finish": "clamp", "stop_at_win": true, "six_again": false, "three_sixes": false, "captures": false, "capture_bonus": false, "safe_cells": false, "blockades": false, "jumps": [], "faces": [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1]], "walk_in": true, "stacking": true, "goal_bonus": false, "tries": 1, "chain_jumps": true, "start_on_board": false}, "seats": [{"name": "Red", "player": "human"}, {"name": "Blue", "player": "human"}], "definition": {"title": "Race to 9", "squares": 9, "finish": "clamp"}, "sides": [0, 1], "blank": false, "start": {"positions": [[-1], [-1]], "turn": 0, "die": null, "winner": null, "sixes": 0, "round": 1}, "dice": {"seed": "138126456996411958791612473339992214922", "script": []}, "turns": [], "now": {"positions": [[-1], [-1]], "turn": 0, "die": null, "winner": null}, "checksums": {"game": "4f76aea0", "rules": "3d4e283c", "seats": "0dbce1c7", "definition": "52941838", "sides": "77849d8c", "blank": "2bcd6830", "start": "b5c63a21", "dice": "a664645d", "turns": "0d4cbb29", "now": "ba6f7487"}}, "round": 1, "die": [[1, 1], [2, 1], [3, 2], [4, 1], [5, 1], [6, 1]], "alone": false}');
INSERT INTO "log" VALUES('table',1,'{"do": "seat", "seat": 0, "name": "Ana", "player": "human", "holder": "pupil"}');
INSERT INTO "log" VALUES('table',2,'{"do": "seat", "seat": 1, "name": "Blue", "player": "hunter", "holder": null}');
INSERT INTO "log" VALUES('table',3,'{"do": "roll", "die": 3}');
INSERT INTO "log" VALUES('table',4,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',5,'{"do": "roll", "die": 2}');
INSERT INTO "log" VALUES('table',6,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',7,'{"do": "roll", "die": 3}');
INSERT INTO "log" VALUES('table',8,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',9,'{"do": "roll", "die": 6}');
INSERT INTO "log" VALUES('table',10,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',11,'{"do": "roll", "die": 1}');
INSERT INTO "log" VALUES('table',12,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',13,'{"do": "roll", "die": 2}');
INSERT INTO "log" VALUES('table',14,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',15,'{"do": "open", "record": {"format": "dragonwidgets-match", "version": 2, "game": "Race to 9", "rules": {"tokens": 1, "enter_on": [1, 2, 3, 4, 5, 6], "finish": "clamp", "stop_at_win": true, "six_again": false, "three_sixes": false, "captures": false, "capture_bonus": false, "safe_cells": false, "blockades": false, "jumps": [], "faces": [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1]], "walk_in": true, "stacking": true, "goal_bonus": false, "tries": 1, "chain_jumps": true, "start_on_board": false}, "seats": [{"name": "Ana", "player": "human"}, {"name": "Blue", "player": "hunter"}], "definition": {"title": "Race to 9", "squares": 9, "finish": "clamp"}, "sides": [0, 1], "blank": false, "start": {"positions": [[-1], [-1]], "turn": 0, "die": null, "winner": null, "sixes": 0, "round": 1}, "dice": {"seed": "235707875845842352629604044012801947329", "script": []}, "turns": [], "now": {"positions": [[-1], [-1]], "turn": 0, "die": null, "winner": null}, "checksums": {"game": "4f76aea0", "rules": "3d4e283c", "seats": "f4779b68", "definition": "52941838", "sides": "77849d8c", "blank": "2bcd6830", "start": "b5c63a21", "dice": "06850080", "turns": "0d4cbb29", "now": "ba6f7487"}}, "round": 2, "die": [[1, 1], [2, 1], [3, 2], [4, 1], [5, 1], [6, 1]], "alone": false}');
INSERT INTO "log" VALUES('table',16,'{"do": "roll", "die": 4}');
INSERT INTO "log" VALUES('table',17,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',18,'{"do": "roll", "die": 6}');
INSERT INTO "log" VALUES('table',19,'{"do": "move", "token": 0}');
CREATE TABLE matches (
  id TEXT PRIMARY KEY,
  board TEXT NOT NULL,
  view TEXT NOT NULL,     -- the board's own options, as JSON
  host TEXT,              -- who opened the room; NULL for a match on one device
  touched REAL NOT NULL,  -- seconds since 1970
  summary TEXT            -- what the gallery lists; NULL if there is nothing to resume
);
INSERT INTO "matches" VALUES('table','own','{"speed": 1000.0}',NULL,1.79828381785009694098e+09,'Round 2 · Race to 9 · Ana, Blue');
CREATE TABLE visits (
  match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
  visitor TEXT NOT NULL,  -- the SHA-256 of a browser's secret
  seen REAL NOT NULL,
  PRIMARY KEY (match, visitor)
);
INSERT INTO "visits" VALUES('table','pupil',1.79828381707426071165e+09);
CREATE INDEX visits_by_visitor ON visits (visitor);
CREATE INDEX tables_by_class ON class_tables (class);
CREATE TRIGGER matches_go_with_their_class AFTER DELETE ON class_tables
BEGIN
  DELETE FROM matches WHERE id = OLD.match;
END;
COMMIT;
PRAGMA user_version = 2;
