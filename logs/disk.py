"""Files on disk: writing one whole, and saying in plain words why one can't be used."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from schema.problems import Refused

LOCKED = "is locked by another program. Close that program and try again"
FULL = "can't be written, because the disk is full. Free some space and try again"
READ_ONLY = "or its folder is read-only. Make it writable, or choose another place"
NO_FILE = "can't be opened as a file. Check the path"

BY_ERRNO = {
    **dict.fromkeys((errno.ENOSPC, errno.EFBIG, errno.EDQUOT), FULL),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), READ_ONLY),
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.EEXIST), NO_FILE),
}
BY_WINDOWS_CODE = {5: READ_ONLY, 19: READ_ONLY, 32: LOCKED, 33: LOCKED, 39: FULL, 112: FULL}


class StorageError(Refused):
    """A file can't be used just now. Nothing in it was changed."""


@contextmanager
def disk_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        known = BY_WINDOWS_CODE.get(getattr(error, "winerror", 0)) or BY_ERRNO.get(error.errno or 0)
        cause = known or f"can't be used. The system says: {error.strerror}"
        raise StorageError(f"{path} {cause}. Nothing was changed.") from error


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a file to write, which takes the target's place only once it is whole."""
    with tempfile.TemporaryDirectory(dir=target.absolute().parent) as folder:
        yield (partial := Path(folder) / "partial")
        os.replace(partial, target)


def is_database(data: bytes) -> bool:
    return data[8:12] == b"DUCK" and data[13:20] == bytes(7)
