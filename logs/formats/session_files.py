"""Reads the lossless JSON export."""

import json

from pydantic import ValidationError

from engine.rulesets import thaw
from schema.problems import Refused
from schema.session import JSON_FORMAT, Session, SessionFile
from schema.sizes import check_size
from schema.wording import problems_in


def parse_session(text: str) -> Session:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refused(f"This is not valid JSON{where}. Export the session again.") from None
    version = document.get("playtrace_format") if isinstance(document, dict) else None
    if not isinstance(version, int):
        raise Refused(
            "This JSON is not a Playtrace session. Make one with 'playtrace export SESSION -o FILE.json'."
        )
    if version > JSON_FORMAT:
        raise Refused(
            f"This was exported by a newer Playtrace (format {version}; this one reads up to "
            f"{JSON_FORMAT}). Upgrade Playtrace."
        )
    del document
    try:
        session = SessionFile.model_validate_json(text).session
    except ValidationError as error:
        raise Refused(
            *(
                f"At {', '.join(place) or 'the top'}: {fix}. Or export the session again."
                for place, fix in problems_in(error)
            )
        ) from None
    check_size(session.entries)
    thaw(session.rules)
    return session
