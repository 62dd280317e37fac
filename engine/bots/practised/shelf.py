"""Where what was learned is kept. The same practice gives the same result, so the files only save time."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

MOST_FILES = 400


@dataclass
class Shelf:
    folder: Path | None = None
    effort: int = 3_000_000  # of each learner's practice

    def has(self, name: str) -> bool:
        return self.folder is not None and (self.folder / name).exists()

    def read(self, name: str) -> Any:
        """Return what is kept under a name, or None if nothing readable is."""
        with suppress(OSError, ValueError):
            return self.folder and json.loads((self.folder / name).read_bytes())
        return None

    def write(self, name: str, data: Any) -> None:
        """Keep something if the disk allows. Another process may be reading, so it appears whole."""
        if self.folder is None:
            return
        with suppress(OSError):
            self.folder.mkdir(exist_ok=True)
            (draft := self.folder / uuid4().hex).write_text(json.dumps(data), encoding="utf-8")
            draft.replace(self.folder / name)
            for old in sorted(self.folder.iterdir(), key=lambda file: file.stat().st_mtime)[:-MOST_FILES]:
                old.unlink()


SHELF = Shelf()  # that of the open database, which each worker is told of as it starts
