"""Why a file can't be used, in plain words.

DuckDB's own words are always English, but it passes on the system's in the system's language.
So a file is called damaged only on DuckDB's word, and the rest is asked of the system.
"""

import ctypes
import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from schema.problems import Refused

WHEN_DAMAGED = "Move it aside, then run 'playtrace restore' with a backup"

_LOCKED = "is locked by another program. Close that program and try again"
_FULL = "can't be written, because the disk is full. Free some space and try again"
_READ_ONLY = "or its folder is read-only. Make it writable, or choose another place"
_NO_FILE = "can't be opened as a file. Check the path"
_BY_ERRNO = {
    **dict.fromkeys((errno.ENOSPC, errno.EFBIG, errno.EDQUOT), _FULL),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), _READ_ONLY),
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.EEXIST), _NO_FILE),
}
_BY_WINDOWS_CODE = {5: _READ_ONLY, 19: _READ_ONLY, 32: _LOCKED, 33: _LOCKED, 39: _FULL, 112: _FULL}
_BY_DUCKDBS_WORDS = {
    "Could not set lock": _LOCKED,
    "already open in": _LOCKED,
    "version number": "was written by a newer version. Upgrade Playtrace",
    **dict.fromkeys(
        ("not a valid DuckDB", "Corrupt", "Could not read enough", "Serialization Error", "replaying WAL"),
        f"is damaged or is not a database. {WHEN_DAMAGED}",
    ),
}


class StorageError(Refused):
    """A file can't be used just now. Nothing in it was changed."""


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError):
        raise  # a fault in a query, not in the file
    except (duckdb.InterruptException, RuntimeError) as error:
        if "interrupted" not in str(error).lower():
            raise
        raise KeyboardInterrupt from None  # DuckDB swallows Ctrl+C, and raises these in its place
    except (OSError, duckdb.Error) as error:
        raise StorageError(f"{path} {_cause(error, path)}. Nothing was changed.") from error


def is_busy(error: Exception, path: Path) -> bool:
    return _cause(error, path) == _LOCKED


def _cause(error: Exception, path: Path) -> str:
    if isinstance(error, OSError):
        known = _BY_WINDOWS_CODE.get(getattr(error, "winerror", 0)) or _BY_ERRNO.get(error.errno or 0)
        return known or f"can't be used. The system says: {error.strerror}"
    text = str(error).replace(str(path), "")
    if known := next((cause for words, cause in _causes().items() if words in text), None):
        return known
    if "Cannot open file" in text and path.is_file():
        # Windows keeps others out of an open file, and has no words of DuckDB's for it.
        return _LOCKED if os.access(path, os.R_OK | os.W_OK) else _READ_ONLY
    return (
        f"can't be used. Check that its disk is connected and has room. The system says: {text.strip(' .')}"
    )


def _causes() -> dict[str, str]:
    """By the words that stand for each on this machine."""
    causes = _BY_DUCKDBS_WORDS | {os.strerror(code): cause for code, cause in _BY_ERRNO.items()}
    if sys.platform == "win32":
        causes |= {ctypes.FormatError(code): cause for code, cause in _BY_WINDOWS_CODE.items()}
    return causes
