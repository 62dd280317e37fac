"""The reader of the lossless JSON export."""

import json

from pydantic import ValidationError

from engine.replay import replay_of
from engine.rulesets import game_for, thaw
from schema.problems import Refused
from schema.row import Row
from schema.session import JSON_FORMAT, Entry, Session, SessionFile
from schema.sizes import check_size
from schema.wording import problems_in


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refused(f"This is not valid JSON{where}. Export it again.") from None


def format_of(document: object) -> int:
    version = document.get("playtrace_format") if isinstance(document, dict) else None
    if not isinstance(version, int):
        raise Refused(
            "This JSON is not a Playtrace session, nor an export of BG Stats. "
            "Make one with 'playtrace export SESSION -o FILE.json'."
        )
    if version > JSON_FORMAT:
        raise Refused(
            f"This was exported by a newer Playtrace (format {version}; this one reads up to "
            f"{JSON_FORMAT}). Upgrade Playtrace."
        )
    return version


def parse_session(text: str, version: int) -> SessionFile:
    try:
        file = SessionFile.model_validate_json(text)
    except ValidationError as error:
        raise Refused(
            *(
                f"At {', '.join(place) or 'the top'}: {fix}. Or export the session again."
                for place, fix in problems_in(error)
            )
        ) from None
    check_size(file.session.entries)
    thaw(file.session.rules)
    return file if version > 1 else file.model_copy(update={"session": with_its_ending_kept(file.session)})


def with_its_ending_kept(session: Session) -> Session:
    """Keep the ending of a score pad from format 1, which ended as soon as somebody reached its goal.

    Now the round is played out. If the goal made them the winner, an `end` row keeps the game so. Where the
    goal is a limit that the loser reaches, the stored winner was a guess, and the game waits for the round's
    other scores.
    """
    game, goal = game_for(thaw(session.rules)), session.rules.get("end_at")
    if game.referee.keeps_turns or goal is None:
        return session
    better = -1 if game.lowest_wins else 1
    is_a_limit = better * goal < better * session.rules["tracks"][game.score_track]["start"]
    if is_a_limit or (before := replay_of(session)).ended or before.state.over:
        return session
    ending = Entry(id="format-1-end", row=Row(action="end"))
    closed = session.model_copy(update={"entries": [*session.entries, ending]})
    after = replay_of(closed)
    scores = (after.final[winner] for winner in after.winners)
    return (
        closed if any(score is not None and better * score >= better * goal for score in scores) else session
    )
