"""What a column can be. The reader proposes a role for each, and the person can say another."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from engine.words import listing, quote
from logs.formats.scores.played import POINTS
from schema.problems import Refused

ROUNDS, GAMES = "rounds", "games"  # what the rows are
PLAYERS, TRACKS = "players", "tracks"  # what the headings over numbers are
RUNNING, PER_ROUND = "running", "per-round"  # what the numbers are
SCORED, ABSENT = "score", "absent"  # what a 0 under a name is
MEND, KEEP = "mend", "keep"  # what becomes of a name that may be a slip
USUAL_LEADS = ("points", "score", "vp")


class Role(StrEnum):
    PLAYER = "player"
    SCORE = "score"  # several of one player's are added up
    ROUND = "round"
    GAME_NUMBER = "game number"
    GAME = "game"
    DATE = "date"
    WINNER = "winner"
    RANK = "rank"
    MINUTES = "minutes"
    TEAM = "team"
    TRACK = "track"
    DETAIL = "detail"
    NOTE = "note"
    IGNORE = "ignore"
    PLAYERS = "players"  # a list in one cell
    OPPONENT = "opponent"  # of the sheet's keeper, who is called Me
    COUNT = "player count"
    ACROSS = "score across"  # in one round or game, where each has a column
    RESULT = "result"  # won, lost or drawn
    LOSER = "loser"
    PLAYED = "played"  # yes or no


# These may be one player's, as in `score of Kit`.
OF_A_PLAYER = (Role.SCORE, Role.TRACK, Role.RANK, Role.RESULT, Role.TEAM, Role.DETAIL, Role.PLAYED)


class KnownTracks(NamedTuple):
    """The tracks of named rules, which are then the only ones that count."""

    keys: Mapping[str, str] = {}  # by their folded names
    score: str = POINTS


def role_in_words(role: Role, owner: str) -> str:
    return f"{role} of {owner}" if owner else str(role)


def role_in(text: str) -> tuple[Role, str]:
    """Read a role and its owner. A column of names may have a team for its owner."""
    name, _, owner = " ".join(text.split()).partition(" of ")
    role = next((role for role in Role if role == name.lower()), None)
    if role is None or (owner and role not in (*OF_A_PLAYER, Role.PLAYER, Role.WINNER, Role.LOSER)):
        raise Refused(f"{quote(text)} is not a role. Use 'score of NAME', {listing(map(quote, Role), 'or')}.")
    return role, owner
