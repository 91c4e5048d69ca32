-- A database as format 1 stored it. It must open in every release, so this file never changes.
PRAGMA application_id = 1182233204;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE files (
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    kind TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (reader, kind)
);
INSERT INTO "files" VALUES(1,'space',X'7370616365');
INSERT INTO "files" VALUES(1,'usual',X'757375616C');
INSERT INTO "files" VALUES(1,'found',X'666F756E64');
CREATE TABLE own_passages (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    id TEXT NOT NULL,
    passage TEXT NOT NULL,
    UNIQUE (reader, id)
);
INSERT INTO "own_passages" VALUES(1,1,'own-1','{"id": "own-1", "text": "My secret diary.", "question": "Which?", "options": ["a", "b", "c", "d", "e", "f"], "answer": 0, "category": "", "targets": []}');
CREATE TABLE readers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    token TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    settings TEXT NOT NULL,
    found TEXT,
    blocks INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "readers" VALUES(1,'Zoë','zoë','token',1500000000.0,'{"protocol": "adaptifont", "language": "de", "search_trials": 95, "seed": 7, "x_height_px": 10.0, "usual_name": "Arial"}','[0.25, 0.1]',2);
CREATE TABLE trials (
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    number INTEGER NOT NULL,
    tab TEXT NOT NULL,
    phase TEXT NOT NULL,
    passage TEXT NOT NULL,
    asked INTEGER NOT NULL,
    point TEXT,
    arm TEXT,
    block INTEGER,
    pair INTEGER,
    sitting INTEGER NOT NULL,
    started_at REAL NOT NULL,
    outcome TEXT NOT NULL,
    seconds REAL,
    presses INTEGER,
    choice INTEGER,
    PRIMARY KEY (reader, number)
);
INSERT INTO "trials" VALUES(1,1,'tab','confirm','{"id": "de-001", "text": "Ein Bär.", "question": "Wer?", "options": ["a", "b", "c", "d", "e", "f"], "answer": 4, "category": "Tiere", "targets": ["Bär"]}',1,'[0.25, 0.1]','found',0,3,2,1500000000.0,'counted',24.5,1,4);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('readers',1);
INSERT INTO "sqlite_sequence" VALUES('own_passages',1);
COMMIT;
