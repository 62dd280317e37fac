"""Where are the players? In one column, in several, in a list, a column each, or nowhere."""

from collections import Counter
from statistics import fmean

from logs.formats.scores import values
from logs.formats.scores.columns import (
    Column,
    Role,
    amounts_by_row,
    are_zero_sum,
    filled,
    having,
    recast,
)
from logs.formats.scores.owners import by_owners
from logs.formats.scores.pairings import as_pairings
from logs.formats.scores.slots import Arrangement, Slot, Where, are_headed_by_names
from logs.formats.scores.vocabulary import (
    is_a_first_name,
    is_a_thing,
    is_only,
    listed,
    person,
    says,
    words_of,
)
from logs.formats.tables.table import column_key

PLAYERS, TRACKS = "players", "tracks"  # what the headings are
# How like a name a heading is, in points. Below nought it is more like a thing.
CERTAIN, LIKELY, CLEAR, POSSIBLE = 5, 3, 1.5, 1
LONGEST_NAME = 30


def arrange(columns: list[Column], wanted: str | None, tracks: set[str]) -> Arrangement:
    """`tracks` are those of any rules that were named."""
    if found := as_pairings(columns) or _in_one_column(columns, wanted):
        return found
    if wanted != TRACKS and (found := by_owners(columns, is_wanted=wanted == PLAYERS)):
        return found
    headed = _Headings(columns, tracks)
    if found := headed.as_players(wanted) or _in_a_list(columns):
        return found
    is_clear = wanted is not None or not headed.are_mostly_like_names
    return Arrangement(Where.NOWHERE, is_clear=is_clear, could_be_either=len(headed.likeness) > 1)


def _in_one_column(columns: list[Column], wanted: str | None) -> Arrangement | None:
    people = having(columns, Role.PLAYER)
    if people and are_headed_by_names(columns) and (wanted == PLAYERS or _heads_the_header(people[0])):
        people[0].role = Role.NUMBER if people[0].is_numeric else Role.DETAIL
        return None
    if not people and wanted == PLAYERS:
        return None
    names = people[0] if people else _unheaded_names(columns)
    if not names:
        return None
    names.role = Role.PLAYER
    return Arrangement(Where.IN_A_COLUMN, [Slot(names=names)])


def _heads_the_header(column: Column) -> bool:
    """On a printed pad, Name is the label of the row of names, and below it come Birds and Eggs."""
    return column.share(is_a_first_name) < 0.2


def _unheaded_names(columns: list[Column]) -> Column | None:
    """A column of names under a heading that is not known, or under none."""
    numbers = having(columns, Role.NUMBER, Role.ACROSS)
    if not numbers or are_headed_by_names(columns) or having(columns, Role.PLAYERS):
        return None
    rows = max(len(column.cells) for column in numbers)
    texts = [column for column in having(columns, Role.DETAIL, Role.TEAM) if _could_hold_names(column, rows)]
    for column in texts:
        if _holds_players(column, columns):
            return column
    return texts[0] if texts and _has_a_row_for_each_player(columns, texts[0]) else None


def _could_hold_names(column: Column, rows: int) -> bool:
    is_short = column.share(lambda cell: len(cell) <= LONGEST_NAME) > 0.9
    is_a_duty = says(column.heading, "duty", "seating")
    return column.is_text and len(column.cells) >= 0.9 * rows and is_short and not is_a_duty


def _holds_players(column: Column, columns: list[Column]) -> bool:
    if any(column.by_row == other.by_row for other in having(columns, Role.WINNER)):
        return False
    winners = _winners_in(columns)
    has_winners = column.share(lambda cell: person(cell) in winners) > 0.2
    holds_teams = column.role is Role.TEAM and is_only(column.heading, "team", "player")
    return holds_teams or has_winners or column.share(is_a_first_name) > 0.4


def _has_a_row_for_each_player(columns: list[Column], names: Column) -> bool:
    if having(columns, Role.ACROSS):
        return True
    if order := filled(columns, Role.ROUND, Role.GAME_NUMBER):
        return order[0].variety <= len(order[0].by_row) / 2 and names.variety > 1
    are_things = all(is_a_thing(column.heading) for column in having(columns, Role.NUMBER))
    return names.at <= 1 and are_things and not having(columns, Role.DATE, Role.RESULT)


def _winners_in(columns: list[Column]) -> set[str]:
    cells = {cell for column in having(columns, Role.WINNER) for cell in column.cells}
    return {person(name) for cell in cells for name in (cell, *values.names_in(cell))}


def _in_a_list(columns: list[Column]) -> Arrangement | None:
    lists = having(columns, Role.PLAYERS) or [*filter(_holds_lists_of_names, having(columns, Role.DETAIL))]
    if not lists:
        return None
    scores = [column for column in having(columns, Role.NUMBER, Role.DETAIL) if says(column.heading, "score")]
    recast([column for column in scores if _has_a_score_for_each(column, lists[0])], Role.ALL_SCORES)
    return Arrangement(Where.IN_A_LIST, [Slot(names=lists[0])])


def _holds_lists_of_names(column: Column) -> bool:
    def is_a_list(cell: str) -> bool:
        names = values.names_in(cell)
        are_names = values.AHEAD_OF in cell or 2 * sum(map(is_a_first_name, names)) > len(names)
        return len(names) > 1 and are_names and all(len(name.split()) <= 2 for name in names)

    return column.is_mostly(is_a_list)


def _has_a_score_for_each(scores: Column, names: Column) -> bool:
    rows = [row for row in zip(scores.by_row, names.by_row, strict=True) if all(row)]
    fits = sum(len(values.scores_in(cell)) == len(values.names_in(listing)) > 1 for cell, listing in rows)
    return fits > len(rows) / 2


class _Headings:
    """Weighs whether the headings over the numbers are people's names."""

    def __init__(self, columns: list[Column], tracks: set[str]) -> None:
        self.columns, self.tracks, self.winners = columns, tracks, _winners_in(columns)
        self.words = _words_under_names(columns)
        candidates = [column for column in columns if _has_scores(column) or column in self.words]
        self.likeness = {column: self._likeness(column.heading) for column in candidates}
        self.likely = [column for column, points in self.likeness.items() if points > -CLEAR]
        self.unlikely = len(self.likeness) - len(self.likely)

    @property
    def are_mostly_like_names(self) -> bool:
        return len(self.likely) >= max(2, self.unlikely)

    def as_players(self, wanted: str | None) -> Arrangement | None:
        mean = fmean(self.likeness[column] for column in self.likely) if self.likely else -CLEAR
        if wanted == TRACKS or (wanted is None and not self._are_names(mean)):
            return None
        chosen = self.likely
        if wanted and len(chosen) < 2:
            chosen = [column for column in self.likeness if not is_only(column.heading, "total")]
        chosen = self._without_derived(chosen)
        slots = []
        for column in sorted(chosen + self._named_like_words(chosen), key=lambda column: column.at):
            slots.append(slot := Slot(column.name))
            column.role = Role.DETAIL if column in self.words else Role.NUMBER
            slot.own(column)
        is_clear = wanted is not None or mean >= CLEAR
        return Arrangement(Where.A_COLUMN_EACH, slots, is_clear, could_be_either=True) if slots else None

    def _are_names(self, mean: float) -> bool:
        if mean >= CLEAR:
            return len(self.likely) > 1 or not self.unlikely
        has_a_score = any(is_only(c.heading, "score") and not says(c.heading, "total") for c in self.likeness)
        if has_a_score or having(self.columns, Role.PLAYERS, Role.RESULT):
            return False
        # By round, words in lower case are things. Anywhere else they would leave the games without scores.
        is_a_tally = any(column_key(column.heading) == Role.ROUND for column in self.columns)
        least = 0 if is_a_tally or self.unlikely else -POSSIBLE
        return mean > least and len(self.likely) > max(1, self.unlikely)

    def _likeness(self, heading: str) -> float:
        words = words_of(heading)
        if person(heading) in self.tracks or not words:
            return -CERTAIN
        is_a_seat = (
            len(words) == 2 and says(heading, "player", "team") and not says(heading, "score", "number")
        )
        if is_a_seat or person(heading) in self.winners:
            return CERTAIN
        if is_a_first_name(heading) and not is_a_thing(heading):
            return LIKELY
        if len(words[0]) == 1 and len(words) == 1 and heading.isalpha():
            return POSSIBLE  # an initial
        if _is_a_known_word(heading) or words[0].isdigit():
            return -LIKELY
        return self._likeness_by_style(heading)

    def _likeness_by_style(self, heading: str) -> float:
        if len(words_of(heading)) > 3 or "_" in heading:
            return -POSSIBLE
        if heading[0].islower():
            return -POSSIBLE / 2
        others = [c.heading for c in self.columns if c.heading and c.role not in (Role.NUMBER, Role.DETAIL)]
        has_the_only_capitals = bool(others) and all(other.islower() for other in others)
        return 2 * POSSIBLE if has_the_only_capitals else POSSIBLE

    def _without_derived(self, chosen: list[Column]) -> list[Column]:
        """Without the stake that the others pay each other, and the Max beside a Min."""
        if len(chosen) < 3 or are_zero_sum(chosen):
            return chosen
        for column in (chosen[-1], chosen[0]):
            others = [other for other in chosen if other is not column]
            is_the_stake = self.likeness[column] < LIKELY and are_zero_sum(others)
            is_the_best = says(column.heading, "aggregate") and column.amounts == [
                max(row) for row in amounts_by_row(others)
            ]
            if is_the_stake or is_the_best:
                return others
        return chosen

    def _named_like_words(self, chosen: list[Column]) -> list[Column]:
        """Somebody may be called Sum, Min or Rang."""
        headings = Counter(person(column.heading) for column in self.columns)
        return [
            column
            for column in self.columns
            if column not in chosen
            and column.is_numeric
            and column.role is not Role.LEFT_OUT
            and headings[person(column.heading)] == len(words_of(column.heading)) == 1
            and (_is_called_sum(column, chosen) or _sits_among(column, chosen))
        ]


def _has_scores(column: Column) -> bool:
    was_absent = not column.cells and is_a_first_name(column.heading)
    return column.role in (Role.NUMBER, Role.ACROSS) or was_absent


def _words_under_names(columns: list[Column]) -> list[Column]:
    """W and L, 1st and 2nd, or the deck that each one played."""
    texts = [column for column in having(columns, Role.DETAIL) if column.is_text]
    named = [column for column in having(columns, Role.DETAIL) if is_a_first_name(column.heading)]
    if not named or are_headed_by_names(columns):
        return []
    results = [c for c in texts if c.is_mostly(lambda cell: values.verdict_in(cell) or values.place_in(cell))]
    if any(column in results for column in named):
        return results
    return [c for c in texts if not says(c.heading, "setting", "duty", "seating")] if len(named) > 1 else []


def _is_a_known_word(heading: str) -> bool:
    kinds = ("total", "round", "game", "match", "number", "players", "minutes", "no_score")
    return is_a_thing(heading) or says(heading, *kinds)


def _is_called_sum(column: Column, players: list[Column]) -> bool:
    if not is_only(column.heading, "total") or is_only(column.heading, "no_player"):
        return False
    total = sum(sum(player.amounts) for player in players)
    return abs(sum(column.amounts) - total) > 0.2 * abs(total)


def _sits_among(column: Column, players: list[Column]) -> bool:
    is_between = bool(players) and players[0].at < column.at < players[-1].at
    is_english = column.heading.lower() in listed("never_a_name")
    is_counted = is_a_thing(column.heading) or says(column.heading, "total")
    return is_between and not is_english and not is_counted
