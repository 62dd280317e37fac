"""The details that a line labels, such as `Date: 2026-04-17`."""

import re

from logs.formats.shorthand.drafts import TextDraft
from schema.limits import MAX_TEXT
from schema.session import MAX_MINUTES

_LABELS = {
    "title": "title",
    "date": "date|date played|played on|when",
    "players": "players|testers|playtesters|who played|(?:number|no\\.|#) of players|player count",
    "minutes": "minutes|duration|length|game length|time|play ?time|playing time|time played",
    "goal": "goals?|aims?|objectives?|purpose",
}
_LABEL = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items()), re.IGNORECASE)
_LENGTH = re.compile(
    r"(?:about |~ ?)?(?:(?P<hours>[0-9]{1,2}(?:\.[0-9]{1,2})?) ?(?:h|hrs?|hours?) ?)?"
    r"(?:(?P<minutes>[0-9]{1,4}) ?(?P<unit>m|mins?|minutes?)?)?\.?",
    re.IGNORECASE,
)


def label_of(heading: str) -> str:
    """Return the detail that these words label, or a blank if they label none."""
    found = _LABEL.fullmatch(heading.strip(" *_:"))
    return found.lastgroup or "" if found else ""


def parted(line: str) -> tuple[str, str]:
    """Return a line's label as it was written, and what follows it."""
    heading, colon, text = line.partition(":")
    return (heading.strip(" *_"), text.strip(" *_")) if colon else ("", line)


def take_detail(heading: str, text: str, draft: TextDraft) -> bool:
    """Put a labelled detail into the draft, and return True.

    If the text is no such detail, or the draft has one already, return False, so that it stays a note.
    """
    label = label_of(heading)
    if label == "title" and text:
        draft.title = text
        return True
    if label == "date" and text and not draft.date:
        return draft.read_date(text.rstrip("."))
    if label == "goal" and 0 < len(text) <= MAX_TEXT and not draft.goal:
        draft.goal = text
        return True
    if label == "minutes" and not draft.minutes and (length := _LENGTH.fullmatch(text)):
        minutes = round(60 * float(length["hours"] or 0)) + int(length["minutes"] or 0)
        has_a_unit = length["hours"] or length["unit"] or heading.lower() == "minutes"
        if has_a_unit and 1 <= minutes <= MAX_MINUTES:
            draft.minutes = minutes
            return True
    return False
