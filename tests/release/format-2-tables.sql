-- A table after a rematch, with a clock, a bot, a stand-in, a look that is still owed and a wish
-- to take a move back. Its tokens are `ada`, `ben`, `cy` and `onlooker`. Never edit this file.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE links (
    digest TEXT PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER
) WITHOUT ROWID;
INSERT INTO "links" VALUES('fdee430d40bd57deeac186cd9790033d0f06f909a8806e7ce6e717ab7c7d5029',1,0);
INSERT INTO "links" VALUES('98d4537133934388ca405942712a181405b0e25b5b33425c09d9d2aee87ae1ff',1,NULL);
INSERT INTO "links" VALUES('3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783',1,2);
INSERT INTO "links" VALUES('6700869c8ff7480e34a70a708b028700dbaa3a033b5652b903afe89f49a31456',1,1);
CREATE TABLE looks (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    round INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    event INTEGER NOT NULL,
    PRIMARY KEY (table_id, round, seat, event)
) WITHOUT ROWID;
INSERT INTO "looks" VALUES(1,1,0,0);
CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    is_last INTEGER NOT NULL,
    made REAL NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,'{"seat": 0, "move": "walk", "stream": "1095a8437ef98d3f98dd8fe8a7ab9e1d"}',0,1.79823610788448095317e+09);
CREATE TABLE openings (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    save TEXT NOT NULL
);
INSERT INTO "openings" VALUES(1,'{"format": 1, "game": "strolling", "variants": [], "players": 4, "options": {}, "plugins": {}, "seed": "10432985638420272844", "stream": "1095a8437ef98d3f98dd8fe8a7ab9e1d", "opening": [], "log": [], "rules": "rulekit: 1\nname: Strolling\nplayers: 4\n\npieces:\n  cards: {list: [fox, owl], start: deck}\n\nzones:\n  deck: {holds: cards, seen_by: nobody}\n\nvars:\n  steps: {per: player, start: 0}\n\nactions:\n  walk:\n    during: go\n    do: me.steps += 1\n  finish: {during: go, do: win me}\n\nstrategies:\n  steady: {walk: 1}\n\nrules:\n  play: |\n    show deck.top to players[0]\n    show deck.bottom to players[0]\n    take turns as p: p must go\n", "checksum": "bc3446f7691936e0", "notes": {}}');
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    seating TEXT NOT NULL,
    first_at INTEGER NOT NULL,
    is_over INTEGER NOT NULL,
    used REAL NOT NULL
, arrangements TEXT);
INSERT INTO "tables" VALUES(1,'{"seats": ["human", "human", "human", "steady:pace=0.8:slips=0.12"], "names": ["Ada", "Ben", "Cy", "Robot"], "one_device": false, "clock": 600}',3,0,1.79823610788448095317e+09,'{"round": 1, "stand_ins": [2], "take_back": {"seat": 0, "kept": 0, "made": 1, "agreed": [0]}}');
CREATE TRIGGER moved AFTER INSERT ON moves BEGIN
    UPDATE tables SET is_over = NEW.is_last, used = NEW.made WHERE id = NEW.table_id;
END;
CREATE INDEX links_by_table ON links (table_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',1);
COMMIT;
