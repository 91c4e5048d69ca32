"""The tables of the readers' database, and the way from each earlier format to the newest."""

import sqlite3

from fontwright.reading.identity import highest_number

NEWEST_VERSION = 4
APPLICATION_ID = 0x46777274  # "Fwrt"
OF_READER = "reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE"
ENROLLED = "coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'readers'), 0)"

FIRST_TABLES = {
    "readers": """
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL UNIQUE,
        token TEXT NOT NULL UNIQUE,
        created_at REAL NOT NULL,
        settings TEXT NOT NULL,
        found TEXT,
        blocks INTEGER NOT NULL DEFAULT 0""",
    "files": f"""
        {OF_READER},
        kind TEXT NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (reader, kind)""",
    "own_passages": f"""
        position INTEGER PRIMARY KEY AUTOINCREMENT,
        {OF_READER},
        id TEXT NOT NULL,
        passage TEXT NOT NULL,
        UNIQUE (reader, id)""",
    "trials": f"""
        {OF_READER},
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
        PRIMARY KEY (reader, number)""",
}
# What format 4 adds. Formats 2 and 3 are studies, and add only a study's own tables.
ADDED_COLUMNS = {
    "readers": ("route TEXT", "preferred TEXT"),
    "trials": ("screens INTEGER", "room_px REAL", "passage_effect REAL"),
}
ADDED_TABLES = {
    "choices": f"""
        {OF_READER},
        number INTEGER NOT NULL,
        first TEXT NOT NULL,
        second TEXT NOT NULL,
        picked INTEGER,
        made_at REAL NOT NULL,
        PRIMARY KEY (reader, number)""",
    "books": f"""
        {OF_READER},
        id TEXT NOT NULL,
        title TEXT NOT NULL,
        language TEXT NOT NULL,
        length INTEGER NOT NULL,
        words INTEGER NOT NULL,
        characters TEXT NOT NULL,
        contents TEXT NOT NULL,
        place INTEGER NOT NULL,
        seen TEXT NOT NULL,
        used_at REAL NOT NULL,
        PRIMARY KEY (reader, id)""",
    "book_parts": """
        reader INTEGER NOT NULL,
        book TEXT NOT NULL,
        start INTEGER NOT NULL,
        paragraphs TEXT NOT NULL,
        PRIMARY KEY (reader, book, start),
        FOREIGN KEY (reader, book) REFERENCES books ON DELETE CASCADE""",
    "comparisons": f"""
        {OF_READER},
        id TEXT NOT NULL,
        taken INTEGER NOT NULL,
        seed INTEGER NOT NULL,
        began_at REAL NOT NULL,
        fixed TEXT,
        settled INTEGER NOT NULL,
        usual_name TEXT NOT NULL,
        found_layout TEXT NOT NULL,
        usual_layout TEXT NOT NULL,
        found_font BLOB NOT NULL,
        usual_font BLOB NOT NULL,
        PRIMARY KEY (reader, id)""",
    "screens": f"""
        {OF_READER},
        comparison TEXT NOT NULL,
        number INTEGER NOT NULL,
        book TEXT,
        start INTEGER,
        stop INTEGER,
        words INTEGER NOT NULL,
        shown_at REAL NOT NULL,
        ending TEXT NOT NULL,
        seconds REAL,
        answer INTEGER,
        choice INTEGER,
        PRIMARY KEY (reader, comparison, number)""",
}


def version_of(db: sqlite3.Connection) -> int:
    """0 for a file without tables."""
    query = "SELECT user_version * EXISTS (SELECT 1 FROM sqlite_master) FROM pragma_user_version"
    return int(db.execute(query).fetchone()[0])


def upgrade(db: sqlite3.Connection) -> None:
    """Within the caller's transaction, so that a file is upgraded whole or not at all."""
    version = version_of(db)
    if version == NEWEST_VERSION:
        return
    if version == 0:
        _create(db, FIRST_TABLES)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    if version == 2:
        highest = highest_number(row["name"] for row in db.execute("SELECT name FROM readers"))
        db.execute("ALTER TABLE study ADD COLUMN last_number INTEGER")
        db.execute(f"UPDATE study SET last_number = max({ENROLLED}, ?)", (highest,))
    for table, columns in ADDED_COLUMNS.items():
        for column in columns:
            db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    _create(db, ADDED_TABLES)
    db.execute(f"PRAGMA user_version = {NEWEST_VERSION}")


def stand_in(db: sqlite3.Connection) -> None:
    """Let this connection read a file of an earlier format as it is: the tables that it lacks are empty."""
    _create(db, ADDED_TABLES, "TEMP TABLE")


def _create(db: sqlite3.Connection, tables: dict[str, str], kind: str = "TABLE") -> None:
    for name, columns in tables.items():
        db.execute(f"CREATE {kind} {name} ({columns})")
