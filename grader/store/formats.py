"""The database's format versions. A released step is never edited: add another."""

import sqlite3
from pathlib import Path

from grader.errors import GraderError

APPLICATION_ID = 0x45475244  # "EGRD"

# STEPS[n] takes format n to format n + 1. Each `record` is the JSON of a class in domain/.
STEPS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        # The current setup is the one whose `used` is highest.
        """CREATE TABLE setups (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE,
           used INTEGER NOT NULL, record TEXT NOT NULL)""",
        # An essay's generation rises when it is to be graded afresh, past every stored reply.
        """CREATE TABLE essays (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
           digest TEXT NOT NULL, class_flags TEXT NOT NULL DEFAULT '{}',
           generation INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE submissions (essay TEXT NOT NULL, digest TEXT NOT NULL,
           record TEXT NOT NULL, PRIMARY KEY (essay, digest))""",
        """CREATE TABLE grades (id INTEGER PRIMARY KEY, essay TEXT NOT NULL, digest TEXT NOT NULL,
           setup INTEGER NOT NULL, generation INTEGER NOT NULL, status TEXT NOT NULL,
           saved_at TEXT NOT NULL, record TEXT NOT NULL)""",
        "CREATE INDEX grades_by_essay ON grades (essay, digest, setup, status)",
        """CREATE TABLE marks (id INTEGER PRIMARY KEY, essay TEXT NOT NULL, digest TEXT NOT NULL,
           setup INTEGER NOT NULL, record TEXT NOT NULL)""",
        "CREATE INDEX marks_by_essay ON marks (essay)",
        "CREATE TABLE calibration (setup INTEGER NOT NULL, record TEXT NOT NULL)",
        "CREATE TABLE adjusted (grade INTEGER PRIMARY KEY, scores TEXT NOT NULL)",
        "CREATE TABLE replies (request TEXT PRIMARY KEY, record TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE essays ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE essays ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE essays ADD COLUMN penalty_waived INTEGER NOT NULL DEFAULT 0",
        # The digest of the text that a marking sheet last asked for.
        "ALTER TABLE essays ADD COLUMN on_sheet TEXT",
        "ALTER TABLE submissions ADD COLUMN draft INTEGER NOT NULL DEFAULT 1",
        """UPDATE submissions SET draft = (SELECT count(*) FROM submissions AS earlier
           WHERE earlier.essay = submissions.essay AND earlier.rowid <= submissions.rowid)""",
        "ALTER TABLE adjusted ADD COLUMN interval TEXT",
        # What is about one student has a column called `essay`, which is how `forget` finds it.
        "ALTER TABLE replies ADD COLUMN essay TEXT",
        """CREATE TABLE feedback (essay TEXT NOT NULL, digest TEXT NOT NULL, setup INTEGER NOT NULL,
           record TEXT NOT NULL, PRIMARY KEY (essay, digest, setup))""",
        """CREATE TABLE attachments (essay TEXT NOT NULL, digest TEXT NOT NULL, name TEXT NOT NULL,
           data BLOB NOT NULL, PRIMARY KEY (essay, digest, name))""",
        """CREATE TABLE matches (essay TEXT NOT NULL, lms TEXT NOT NULL, key TEXT NOT NULL,
           PRIMARY KEY (essay, lms))""",
        """CREATE TABLE exports (essay TEXT NOT NULL, path BLOB NOT NULL,
           PRIMARY KEY (path, essay))""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, record TEXT NOT NULL)",
    ),
    (
        # Beside each essay's levels, so that an earlier draft keeps the grade that it was given.
        "ALTER TABLE adjusted ADD COLUMN scale TEXT NOT NULL DEFAULT '[]'",
    ),
)
FORMAT = len(STEPS)


def needs_migration(db: sqlite3.Connection, path: Path) -> bool:
    version = _version(db)
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise GraderError(f"{path} belongs to another program. Choose another results folder.")
    if version > FORMAT:
        raise GraderError(
            f"{path} is in format {version}, and this release reads up to format {FORMAT}. "
            "Upgrade essay-grader to open it."
        )
    return version < FORMAT


def migrate(db: sqlite3.Connection) -> None:
    """Bring the database up to date. The caller holds one transaction around all of it."""
    for step in STEPS[_version(db) :]:
        for statement in step:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {FORMAT}")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
