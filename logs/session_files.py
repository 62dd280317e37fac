"""Reads the lossless JSON export."""

import json

from pydantic import ValidationError

from engine.rulesets import thaw
from schema.limits import MAX_ROWS
from schema.problems import Refused
from schema.session import FORMAT_VERSION, Session, SessionFile


def parse_session(text: str) -> Session:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"This is not valid JSON: {error}. Export the session again.") from None
    version = document.get("playtrace_format") if isinstance(document, dict) else None
    if not isinstance(version, int):
        raise Refused(
            "This JSON is not a Playtrace session. Make one with 'playtrace export SESSION -o FILE.json'."
        )
    if version > FORMAT_VERSION:
        raise Refused(
            f"This was exported by a newer Playtrace (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade Playtrace."
        )
    try:
        session = SessionFile.model_validate_json(text).session
    except ValidationError as error:
        raise Refused(
            *(
                f"At {'.'.join(map(str, p['loc'])) or 'the top'}: {p['msg']}. Export the session again."
                for p in error.errors()[:20]
            )
        ) from None
    if len(session.entries) > MAX_ROWS:
        raise Refused(f"A session has {MAX_ROWS:,} entries at most.")
    thaw(session.rules)
    return session
