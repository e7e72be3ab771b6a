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
INSERT INTO "classes" VALUES('class','BCDFG','visitor-1','Race to 9','{"link": "game=own&made=1eJyrVirJLMlJVbJSCkpMTlUoyVewVNJRKi4sTSxKLVaystRRSsvMyyzOACpIzknMLVCqBQCXfxAX&seats=human,human&speed=1000", "size": 2, "mystery": false, "favourite": null, "revealed": false, "curves": [], "paused": false, "filling": false, "round": 1, "tables": ["table"], "timer": 20, "nameless": true}',1.79856580593487644197e+09);
CREATE TABLE log (
  match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
  seq INTEGER NOT NULL,   -- from 0
  entry TEXT NOT NULL,
  PRIMARY KEY (match, seq)
);
INSERT INTO "log" VALUES('table',0,'{"do": "open", "record": {"format": "dragonwidgets-match", "version": 2, "game": "Race to 9", "rules": {"tokens": 1, "enter_on": [1, 2, 3, 4, 5, 6], "finish": "clamp", "stop_at_win": true, "six_again": false, "three_sixes": false, "captures": false, "capture_bonus": false, "safe_cells": false, "blockades": false, "jumps": [], "faces": [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1]], "walk_in": true, "stacking": true, "goal_bonus": false, "tries": 1, "chain_jumps": true, "start_on_board": false}, "seats": [{"name": "Red", "player": "human"}, {"name": "Blue", "player": "human"}], "definition": {"title": "Race to 9", "squares": 9, "finish": "clamp"}, "sides": [0, 1], "blank": false, "start": {"positions": [[-1], [-1]], "turn": 0, "die": null, "winner": null, "sixes": 0, "round": 1}, "dice": {"seed": "208550737117080714618851173579601493073", "script": []}, "turns": [], "now": {"positions": [[-1], [-1]], "turn": 0, "die": null, "winner": null}, "checksums": {"game": "4f76aea0", "rules": "3d4e283c", "seats": "0dbce1c7", "definition": "52941838", "sides": "77849d8c", "blank": "2bcd6830", "start": "b5c63a21", "dice": "d33fd175", "turns": "0d4cbb29", "now": "ba6f7487"}}, "round": 1, "die": [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1]], "alone": false}');
INSERT INTO "log" VALUES('table',1,'{"do": "seat", "seat": 0, "name": "Pupil 1", "player": "human", "holder": "visitor-2"}');
INSERT INTO "log" VALUES('table',2,'{"do": "roll", "die": 6}');
INSERT INTO "log" VALUES('table',3,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',4,'{"do": "seat", "seat": 0, "name": "Red", "player": "hunter", "holder": null, "left": true}');
INSERT INTO "log" VALUES('table',5,'{"do": "open", "record": {"format": "dragonwidgets-match", "version": 2, "game": "Race to 9", "rules": {"tokens": 1, "enter_on": [1, 2, 3, 4, 5, 6], "finish": "clamp", "stop_at_win": true, "six_again": false, "three_sixes": false, "captures": false, "capture_bonus": false, "safe_cells": false, "blockades": false, "jumps": [], "faces": [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1]], "walk_in": true, "stacking": true, "goal_bonus": false, "tries": 1, "chain_jumps": true, "start_on_board": false}, "seats": [{"name": "Red", "player": "human"}, {"name": "Blue", "player": "human"}], "definition": {"title": "Race to 9", "squares": 9, "finish": "clamp"}, "sides": [0, 1], "blank": false, "start": {"positions": [[-1], [-1]], "turn": 0, "die": null, "winner": null, "sixes": 0, "round": 1}, "dice": {"seed": "100757769619815023630820906557841755415", "script": []}, "turns": [], "now": {"positions": [[-1], [-1]], "turn": 0, "die": null, "winner": null}, "checksums": {"game": "4f76aea0", "rules": "3d4e283c", "seats": "0dbce1c7", "definition": "52941838", "sides": "77849d8c", "blank": "2bcd6830", "start": "b5c63a21", "dice": "bee01769", "turns": "0d4cbb29", "now": "ba6f7487"}}, "round": 1, "die": [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [6, 1]], "alone": false}');
INSERT INTO "log" VALUES('table',6,'{"do": "seat", "seat": 0, "name": "Pupil 2", "player": "human", "holder": "visitor-3"}');
INSERT INTO "log" VALUES('table',7,'{"do": "seat", "seat": 1, "name": "Pupil 3", "player": "human", "holder": "visitor-4"}');
INSERT INTO "log" VALUES('table',8,'{"do": "roll", "die": 2}');
INSERT INTO "log" VALUES('table',9,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',10,'{"do": "roll", "die": 5}');
INSERT INTO "log" VALUES('table',11,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',12,'{"do": "roll", "die": 5}');
INSERT INTO "log" VALUES('table',13,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('table',14,'{"do": "roll", "die": 6}');
INSERT INTO "log" VALUES('table',15,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('room',0,'{"do": "open", "record": {"format": "dragonwidgets-match", "version": 1, "game": "ludo-wheel", "rules": {"tokens": 1, "enter_on": [6], "finish": "clamp", "stop_at_win": false, "six_again": false, "three_sixes": false, "captures": false, "capture_bonus": false, "safe_cells": false, "blockades": false, "jumps": []}, "seats": [{"name": "Ana", "player": "human"}, {"name": "Azure", "player": "human"}, {"name": "Jade", "player": "human"}], "dice": {"seed": "987654321", "script": [6]}, "turns": [], "now": {"positions": [[-1], [-1], [-1]], "turn": 0, "die": null, "winner": null}, "checksums": {"game": "82f69988", "rules": "8b2ee2be", "seats": "3cddcf42", "dice": "3b5f5e8a", "turns": "0d4cbb29", "now": "b1003d28"}}}');
INSERT INTO "log" VALUES('room',1,'{"do": "seat", "seat": 0, "name": "Ana", "player": "human", "holder": "visitor-5"}');
INSERT INTO "log" VALUES('room',2,'{"do": "seat", "seat": 2, "name": "Cy", "player": "human", "holder": "visitor-6"}');
INSERT INTO "log" VALUES('room',3,'{"do": "roll", "die": 6}');
INSERT INTO "log" VALUES('room',4,'{"do": "move", "token": 0}');
INSERT INTO "log" VALUES('room',5,'{"do": "close", "seats": [1], "seed": "220797183705478572530486721742830170521"}');
INSERT INTO "log" VALUES('room',6,'{"do": "roll", "die": 2}');
CREATE TABLE matches (
  id TEXT PRIMARY KEY,
  board TEXT NOT NULL,
  view TEXT NOT NULL,     -- the board's own options, as JSON
  host TEXT,              -- who opened the room; NULL for a match on one device
  touched REAL NOT NULL,  -- seconds since 1970
  summary TEXT            -- round, names and title, as JSON; NULL if there is nothing to resume
);
INSERT INTO "matches" VALUES('table','own','{"speed": 1000.0}',NULL,1.79856580709077072148e+09,NULL);
INSERT INTO "matches" VALUES('room','dragon-wheel','{"toolbar": true}','visitor-5',1.80124420813122057914e+09,'{"round": 1, "names": ["Ana", "Cy"], "title": ""}');
CREATE TABLE visits (
  match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
  visitor TEXT NOT NULL,  -- the SHA-256 of a browser's secret
  seen REAL NOT NULL,
  PRIMARY KEY (match, visitor)
);
INSERT INTO "visits" VALUES('table','visitor-3',1.79856580709077072148e+09);
INSERT INTO "visits" VALUES('table','visitor-4',1.79856580709077072148e+09);
INSERT INTO "visits" VALUES('room','visitor-5',1.80124420740714859959e+09);
INSERT INTO "visits" VALUES('room','visitor-6',1.80124420769301986696e+09);
CREATE INDEX visits_by_visitor ON visits (visitor);
CREATE INDEX tables_by_class ON class_tables (class);
CREATE TRIGGER matches_go_with_their_class AFTER DELETE ON class_tables
BEGIN
  DELETE FROM matches WHERE id = OLD.match;
END;
COMMIT;
PRAGMA user_version = 4;
