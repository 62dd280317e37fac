"""What is each column, taken alone? Its heading suggests a role, and its cells must bear that out.

Any other column of numbers is a track for now. Later steps find the players and the scores among those.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from engine.contract.state import DRAWN, LOST
from logs.formats.scores import values
from logs.formats.scores.columns import MOST, Column
from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import is_a_first_name, is_numbered, is_only, listed, says, stem, words_of
from logs.formats.tables.table import column_key


class _Rule(NamedTuple):
    """A rule that proposes a role for a column. Its words are named by their lists in words.toml."""

    role: Role
    word: str  # which the heading has
    beside: str = ""  # the only other words that it may have. Without these, any will do but a score's.
    cells: Callable[[Column], object] = lambda column: True

    def fits(self, column: Column) -> bool:
        heading = stem(column.heading).replace("board game", "game")
        heading = heading.replace("winning ", "winner ").replace("losing ", "loser ")
        is_alone = is_only(heading, *self.word.split(), *self.beside.split())
        has_no_others = is_alone or not (self.beside or says(heading, "score"))
        return says(heading, *self.word.split()) and has_no_others and bool(self.cells(column))


def role_of(column: Column) -> Role:
    key = column_key(column.heading)
    # These headings need no bearing out. A column of Rounds may count them, though.
    if key in (Role.NOTE, Role.DATE) or (key == Role.ROUND and not column.heading.lower().endswith("s")):
        return Role(key)
    if is_only(column.heading, "note") or (says(column.heading, "note") and not column.is_numeric):
        return Role.NOTE
    if _holds_dates(column):
        return Role.DATE
    if _is_across(column):
        return Role.ACROSS
    if not column.cells:
        return Role.PLAYER if key == Role.PLAYER else Role.DETAIL
    if rule := next((rule for rule in _RULES if rule.fits(column)), None):
        return rule.role
    if says(column.heading, "score", "result") and column.is_mostly(values.pair_in):
        return Role.SCORE
    is_expected = says(column.heading, "score") or is_a_first_name(column.heading)
    return Role.TRACK if column.share_of_numbers > (0 if is_expected else 0.5) else Role.DETAIL


def _holds_dates(column: Column) -> bool:
    is_headed_so = says(column.heading, "date")
    if "date" in words_of(column.heading) or column.share(values.looks_like_a_date) > (
        0 if is_headed_so else MOST
    ):
        return True
    may_be_yearless = is_headed_so or (column.at == 0 and not says(column.heading, "round"))
    return may_be_yearless and column.is_mostly(values.looks_like_a_day)


def _is_across(column: Column) -> bool:
    """Tell whether a heading names a round or game, as R1, Game 2 and a date do, and P1 does not."""
    if column.is_text:
        return False
    every_word = words_of(column.heading)
    words = [word for word in every_word if word not in listed("score")]
    if words[:1] == ["p"] or not 0 < len(words) <= 2 or values.round_label(" ".join(words)) is None:
        return values.is_a_day(column.heading)
    return (words[-1].isdigit() and not len(words) == 1 < len(every_word)) or says(column.heading, "round")


def _holds_verdicts(column: Column) -> bool:
    has_amounts = column.share(lambda cell: (column.number(cell) or 0) > 1)
    return column.is_mostly(values.verdict_in) and not has_amounts and column.share(is_a_first_name) < 0.5


def _ticks_winners(column: Column) -> bool:
    """Tell whether a column ticks winners. X may be a winner's name, and winners may be only ties."""
    verdicts = {values.verdict_in(cell) for cell in column.cells if not values.is_blank(cell)}
    return _holds_verdicts(column) and verdicts != {DRAWN} and ("" not in verdicts or LOST in verdicts)


def _holds_words(column: Column) -> bool:
    is_a_score = column.share(values.pair_in) >= 0.5 or is_numbered(column.heading)
    return column.is_text and not is_a_score and "status" not in words_of(column.heading)


def _holds_ranks(column: Column) -> bool:
    return column.is_mostly(values.rank_in) and not says(column.heading, "seating")


def _holds_rounds(column: Column) -> bool:
    """Tell whether a column holds rounds. An age or a number of turns is an amount, unless it counts up."""
    word = stem(column.heading).split()[0]
    may_be_an_amount = word.endswith("s") or len(word) < 3 or word in listed("round_or_amount")
    if is_only(stem(column.heading), "surely_round") and _names_rounds(column):
        return True
    return column.counts or (not may_be_an_amount and column.at < 3 and column.share(_is_a_label) > 0.5)


def _names_rounds(column: Column) -> bool:
    """Tell whether names such as Ships and Mills come up again, always in one order. A Flush does not."""
    cells = [cell for cell in column.cells if not says(cell, "total", "final")]
    steps = {(one, other) for one, other in pairwise(cells) if other not in (one, cells[0])}
    are_names = column.is_text and not (column.is_mostly(is_a_first_name) or column.is_mostly(_is_a_label))
    return are_names and 1 < len(steps) < len(set(cells)) <= MOST * len(cells)


def _is_a_label(cell: str) -> bool:
    return values.round_label(cell) is not None


def _holds_lengths(column: Column) -> bool:
    times_of_day = column.share(lambda cell: cell[2:3] == ":" and not cell.startswith("0"))
    is_a_clock = says(column.heading, "clock") or (
        is_only(column.heading, "time_of_day") and times_of_day > 0.3
    )
    return not is_a_clock and column.share(lambda cell: values.minutes_in(cell) is not None) > 0.5


def _holds_members(column: Column) -> bool:
    return (
        column.is_text
        and says(column.heading, "player", "players")
        and not is_only(column.heading, "team", "player")
    )


def _holds_a_count(column: Column) -> bool:
    """Tell whether a column holds the number of players. Numbers under Player 1 are that player's."""
    is_headed_so = says(column.heading, "players") or "count" in column.heading.lower()
    is_constant = column.variety == 1 < len(column.cells)
    return column.is_numeric and not is_numbered(column.heading) and (is_headed_so or is_constant)


def _holds_ids(column: Column) -> bool:
    is_a_seats = is_numbered(column.heading) or says(column.heading, "side")
    come_up_again = column.counts or column.variety < len(column.cells)
    return says(stem(column.heading), "number") or (come_up_again and not is_a_seats)


def _holds_lists(column: Column) -> bool:
    several = column.share(lambda cell: values.names_in(cell)[1:])
    is_a_recurring_pair = column_key(column.heading) == Role.PLAYER and column.variety < len(column.cells)
    are_lists = several > 0 if says(column.heading, "players") else several > 0.5 and not is_a_recurring_pair
    return are_lists and column.is_text and not is_numbered(column.heading)


_OF_A_WINNER = "player team number game side mate"
_RULES = (  # the first that fits stands
    _Rule(Role.LOSER, "loser", _OF_A_WINNER, lambda column: column.is_text),
    _Rule(Role.RESULT, "winner", cells=_ticks_winners),
    _Rule(Role.WINNER, "winner", _OF_A_WINNER),
    _Rule(Role.RESULT, "result", cells=lambda c: len(words_of(c.heading)) <= 3 and _holds_verdicts(c)),
    _Rule(Role.RANK, "result", cells=lambda c: c.is_text and c.share(values.rank_in) > 0.5),
    _Rule(Role.WINNER, "result", "player", _holds_words),
    _Rule(Role.RANK, "rank", cells=_holds_ranks),
    _Rule(Role.ROUND, "round", "number game", _holds_rounds),
    _Rule(Role.GAME, "game", "match player", lambda column: not column.is_mostly(_is_a_label)),
    _Rule(Role.GAME_NUMBER, "game match", "number player"),
    _Rule(Role.MINUTES, "minutes", cells=_holds_lengths),
    _Rule(Role.PLAYER, "team", cells=_holds_members),
    _Rule(Role.TEAM, "team", cells=lambda column: column.is_text),
    _Rule(Role.TEAM, "team", "number", lambda column: not is_numbered(column.heading)),
    _Rule(Role.COUNT, "player players", "count", _holds_a_count),
    _Rule(Role.PLAYERS, "player players", "side number team", _holds_lists),
    _Rule(Role.PLAYER, "player players", "side number team", lambda column: column.is_text),
    _Rule(Role.PLAYER, "player", "side number", _holds_ids),
)
