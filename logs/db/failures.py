"""Why DuckDB can't use a file, in plain words.

DuckDB's own words are always English, but it passes on the system's in the system's language.
So a file is called damaged only on DuckDB's word, and the rest is asked of the system.
"""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from logs.disk import BY_ERRNO, BY_WINDOWS_CODE, LOCKED, READ_ONLY, StorageError, disk_errors

WHEN_DAMAGED = "Move it aside, then run 'playtrace restore' with a backup"

_BY_DUCKDBS_WORDS = {
    "Could not set lock": LOCKED,
    "already open in": LOCKED,
    "version number": "was written by a newer version. Upgrade Playtrace",
    **dict.fromkeys(
        ("not a valid DuckDB", "Corrupt", "Could not read enough", "Serialization Error", "replaying WAL"),
        f"is damaged or is not a database. {WHEN_DAMAGED}",
    ),
}


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        with disk_errors(path):
            yield
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError):
        raise  # a fault in a query, not in the file
    except (duckdb.InterruptException, RuntimeError) as error:
        if "interrupted" not in str(error).lower():
            raise
        raise KeyboardInterrupt from None  # DuckDB swallows Ctrl+C, and raises these in its place
    except duckdb.Error as error:
        raise StorageError(f"{path} {_cause(error, path)}. Nothing was changed.") from error


def is_busy(error: Exception, path: Path) -> bool:
    return _cause(error, path) == LOCKED


def _cause(error: Exception, path: Path) -> str:
    text = str(error).replace(str(path), "")
    if known := next((cause for words, cause in _causes().items() if words in text), None):
        return known
    if "Cannot open file" in text and path.is_file():
        # Windows keeps others out of an open file, and has no words of DuckDB's for it.
        return LOCKED if os.access(path, os.R_OK | os.W_OK) else READ_ONLY
    return (
        f"can't be used. Check that its disk is connected and has room. The system says: {text.strip(' .')}"
    )


def _causes() -> dict[str, str]:
    """Return the causes of failure, by the words that stand for each on this machine."""
    causes = _BY_DUCKDBS_WORDS | {os.strerror(code): cause for code, cause in BY_ERRNO.items()}
    if sys.platform == "win32":
        causes |= {ctypes.FormatError(code): cause for code, cause in BY_WINDOWS_CODE.items()}
    return causes
