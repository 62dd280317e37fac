"""What a browser has typed and not yet saved, kept beside the database through reloads and restarts."""

import datetime as dt
import json
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from logs.disk import replacing

MOST_FIELDS = 3000
KEPT_SECONDS = 30 * 24 * 3600


class DraftFile:
    """One browser's drafts on disk. It never raises: a draft that can't be written is still on the screen."""

    def __init__(self, database: Path, device: str) -> None:
        self._path = Path(f"{database}.drafts") / f"{device}.json"

    def load(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._path.read_bytes(), object_hook=_untagged))
        except (OSError, ValueError, TypeError):
            return {}

    def update(self, fields: Mapping[str, Any]) -> None:
        """Replace only these fields, since the browser's other tabs share the file."""
        others = {key: value for key, value in self.load().items() if key not in fields}
        latest = dict([*others.items(), *fields.items()][-MOST_FIELDS:])
        with suppress(OSError):
            self._path.parent.mkdir(exist_ok=True)
            with replacing(self._path) as partial:
                partial.write_text(json.dumps(latest, default=_tagged), encoding="utf-8")
            for path in self._path.parent.glob("*.json"):
                if time.time() - path.stat().st_mtime > KEPT_SECONDS:
                    path.unlink()


def _tagged(date: dt.date) -> dict[str, str]:
    return {"$date": date.isoformat()}


def _untagged(table: dict[str, Any]) -> Any:
    return dt.date.fromisoformat(table["$date"]) if "$date" in table else table
