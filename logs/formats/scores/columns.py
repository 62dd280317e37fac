"""What is each column? Its heading suggests a role, and its cells must bear that out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from logs.formats.scores import values
from logs.formats.scores.blocks import Block
from logs.formats.scores.vocabulary import is_a_first_name, is_only, listed, person, says, words_of
from logs.formats.sheets.draft import IGNORED, cell_at
from logs.formats.tables.numbers import Numbers
from logs.formats.tables.table import column_key
from schema.row import Number

ROUND, PLAYER, PLAYERS, COUNT, GAME, GAME_NUMBER = (
    "round",
    "player",
    "players",
    "player count",
    "game",
    "game number",
)
DATE, MINUTES, WINNER, LOSER, RESULT, RANK, TEAM = (
    "date",
    "minutes",
    "winner",
    "loser",
    "result",
    "rank",
    "team",
)
NOTE, NUMBER, PAIR, DETAIL, ACROSS = "note", "number", "both scores", "detail", "across"
MAPPABLE = (ROUND, PLAYER, "score", GAME, GAME_NUMBER, DATE, MINUTES, WINNER, RESULT, RANK, TEAM, NOTE)
SAMPLE = 400


@dataclass
class Column:
    at: int
    heading: str
    cells: list[str]  # the filled ones, from rows that are no set-up
    numbers: Numbers
    role: str = DETAIL
    owner: str = ""  # the player whose column it is, or the key that it shares with a column of names
    what: str = ""  # its heading without that
    _read: dict[str, Number | None] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return " ".join((self.what or self.heading or f"column {self.at + 1}").split())

    def number(self, text: str) -> Number | None:
        if text not in self._read:
            self._read[text] = values.number_in(text, self.numbers.read)
        return self._read[text]

    def share(self, test: Callable[[str], object]) -> float:
        sample = self.cells[:: 1 + len(self.cells) // SAMPLE]
        return sum(bool(test(cell)) for cell in sample) / len(sample) if sample else 0

    @cached_property
    def numeric(self) -> float:
        """The share of its cells that are numbers."""
        said = self.share(lambda cell: not values.is_blank(cell))
        return self.share(lambda cell: self.number(cell) is not None) / said if said else 0

    @cached_property
    def counts(self) -> bool:
        """Whether it runs 1, 2, 3, perhaps with repeats and fresh starts."""
        labels = [label for cell in self.cells if (label := values.round_label(cell)) is not None]
        if len(labels) < 0.6 * len(self.cells) or not labels or min(labels) > 1:
            return False
        steps = [after - before for before, after in pairwise(labels) if after > 1]
        return (
            sum(step in (0, 1) for step in steps) >= 0.75 * len(steps) and labels[0] <= 1 and max(labels) > 1
        )


def columns_of(block: Block, decimal_mark: str) -> list[Column]:
    rows = [cells for _, cells in block.rows if cells]
    round_at = next((at for at, heading in enumerate(block.headings) if column_key(heading) == ROUND), None)
    played = [cells for cells in rows if cell_at(cells, round_at) != "0" and not _sums_up(cells)] or rows
    columns = []
    for at in range(max([len(block.headings), *map(len, rows)])):
        filled = [cells[at] for cells in played if at < len(cells) and cells[at]]
        columns.append(
            column := Column(at, cell_at(block.headings, at), filled, Numbers(filled, decimal_mark))
        )
        column.role = _role_of(column) if at < len(block.headings) else DETAIL
    _settle_rivals(columns)
    return columns


def _sums_up(cells: list[str]) -> bool:
    label = next(filter(None, cells), "")
    return len(label) < 20 and is_only(label, "total", "aggregate") and not is_a_first_name(label)


def _role_of(column: Column) -> str:
    heading, words = column.heading, words_of(column.heading)
    if heading == IGNORED:
        return IGNORED
    if (key := column_key(heading)) in (NOTE, DATE) or (key == ROUND and heading.lower()[-1:] != "s"):
        return key
    if is_only(heading, "note") or (says(heading, "note") and column.numeric < 0.5):
        return NOTE
    if (
        column.share(values.looks_like_a_date) > 0.7
        or "date" in words
        or (says(heading, "date") and column.share(values.looks_like_a_date))
    ):
        return DATE
    if is_across(heading) and (column.numeric >= 0.5 or not column.cells):
        return ACROSS
    if not column.cells:
        return PLAYER if key == PLAYER else DETAIL
    if role := _role_in_the_result(column) or _role_in_the_order(column):
        return role
    if says(heading, "minutes") and not says(heading, "clock", "score") and _holds_durations(column):
        return MINUTES
    is_score = says(heading, "score")
    if (
        says(heading, "team")
        and not is_score
        and (column.numeric < 0.5 or is_only(heading, "team", "number"))
    ):
        return (
            TEAM if not says(heading, "player", "players") or is_only(heading, "team", "player") else PLAYER
        )
    if not is_score and (role := _role_among_people(column)):
        return role
    if (is_score or says(heading, "result")) and column.share(values.pair_in) > 0.7:
        return PAIR
    return (
        NUMBER
        if column.numeric > 0.5
        or (is_score and column.numeric)
        or (column.numeric == 0.5 and is_a_first_name(heading))
        else DETAIL
    )


def is_across(heading: str) -> bool:
    """A round or a game that has a column to itself, such as R1, Game 2 or a date."""
    words = [word for word in words_of(heading) if word not in listed("score")]
    if values.looks_like_a_date(heading):
        return True
    if words[:1] == ["p"] or not 0 < len(words) <= 2 or values.round_label(" ".join(words)) is None:
        return False
    return (words[-1].isdigit() and (len(words) > 1 or len(words) == len(words_of(heading)))) or says(
        heading, "round"
    )


def _holds_durations(column: Column) -> bool:
    minutes = [values.minutes_in(cell) for cell in column.cells[:SAMPLE]]
    is_clock = (
        is_only(column.heading, "minutes")
        and words_of(column.heading)[0] in ("time", "zeit")
        and column.share(lambda cell: ":" in cell and len(cell.partition(":")[0]) == 2 and cell[0] != "0")
        > 0.3
    )
    return sum(found is not None for found in minutes) > len(minutes) / 2 and not is_clock


def _role_in_the_result(column: Column) -> str:
    heading = column.heading
    if says(heading, "score") and not is_only(heading, "result"):
        return ""
    is_flag = (
        column.share(values.verdict_in) > 0.7
        and column.share(lambda cell: (column.number(cell) or 0) > 1) == 0
    )
    if (
        says(heading, "winner")
        or is_only(heading, "result", "player", "team", "side")
        or words_of(heading)[:1] == ("winning",)
    ):
        is_named = says(heading, "winner") or words_of(heading)[:1] == ("winning",)
        if (
            is_named
            and says(heading, "winner")
            and not is_only(heading, "winner", "player", "team", "number", "game")
            and not is_flag
        ):
            return ""
        if (
            is_named
            and column.share(is_a_first_name) < 0.5
            and is_flag
            and column.share(lambda cell: values.verdict_in(cell) != "drawn")
        ):
            return RESULT
        if is_named and (says(heading, "winner") or says(heading, "player", "team", "side")):
            return WINNER
    if says(heading, "result") and len(words_of(heading)) <= 3:
        if is_flag and column.share(is_a_first_name) < 0.5:
            return RESULT
        if column.share(lambda cell: values.rank_in(cell) and column.number(cell) is None) > 0.5:
            return RANK
        if (
            column.numeric < 0.5
            and column.share(values.pair_in) < 0.5
            and is_only(heading, "result", "player")
            and "status" not in words_of(heading)
        ):
            return WINNER
    if is_only(heading, "loser", "player") and says(heading, "loser") and column.numeric < 0.5:
        return LOSER
    if says(heading, "rank") and not says(heading, "seating") and column.share(values.rank_in) > 0.7:
        return RANK
    return ""


def _role_in_the_order(column: Column) -> str:
    heading = column.heading
    if (is_only(heading, "round", "number", "game") and says(heading, "round")) or (
        words_of(heading)[1:] == ("#",) and says(heading, "round")
    ):
        is_plural = words_of(heading)[0].endswith("s") or words_of(heading)[0] in (
            "age",
            "end",
            "season",
            "runden",
        )
        if column.counts or (
            not is_plural
            and column.share(lambda cell: values.round_label(cell) is not None) > 0.5
            and (column.at < 3 or column.counts)
        ):
            return ROUND
    rest = " ".join(word for word in words_of(heading) if word not in ("#", "board", "of", "the"))
    if says(heading, "game", "match") and is_only(rest, "game", "match", "number", "player"):
        is_numbered = column.share(lambda cell: values.round_label(cell) is not None) > 0.7
        if (
            is_numbered
            or says(heading, "number")
            or (not says(heading, "game") and column.share(lambda cell: any(map(str.isdigit, cell))) > 0.7)
        ):
            return GAME_NUMBER
        if says(heading, "game"):
            return GAME
        return GAME_NUMBER
    return ""


def _role_among_people(column: Column) -> str:
    heading = " ".join(word for word in words_of(column.heading) if not word.isdigit() and word != "#")
    is_numbered = any(map(str.isdigit, words_of(column.heading)))
    if not says(heading, "player", "players"):
        return PLAYER if column.numeric < 0.5 and _is_a_place(column.heading) else ""
    if column.numeric >= 0.5:
        if is_numbered:
            return ""
        if (
            says(heading, "players")
            or "count" in words_of(heading)
            or (column.cells and len(set(column.cells)) == 1 and column.cells[1:])
        ):
            return COUNT if is_only(heading, "player", "players", "count") else ""
        return PLAYER if is_only(heading, "player", "number") else ""
    if not is_only(heading, "player", "players", "side", "number", "team"):
        return ""
    several = column.share(lambda cell: values.names_in(cell)[1:])
    return (
        PLAYERS
        if several > (0 if says(heading, "players") else 0.5)
        and not is_numbered
        and (
            says(heading, "players")
            or column_key(column.heading) != PLAYER
            or len(set(column.cells)) == len(column.cells)
        )
        else PLAYER
    )


def _is_a_place(heading: str) -> bool:
    """1st, 2nd place, Runner-up."""
    return place_in(heading) is not None


def place_in(heading: str) -> Number | None:
    if person(heading).replace("-", "") == "runnerup":
        return 2
    rest = heading.lower().removesuffix("place").strip()
    return (
        values.rank_in(rest)
        if len(rest) > 2 and not rest.isdigit() and rest not in ("one", "two", "three", "four")
        else None
    )


def _settle_rivals(columns: list[Column]) -> None:
    """Where several could have a role that only one can."""

    def having(role: str) -> list[Column]:
        return [column for column in columns if column.role == role]

    def demote(losers: list[Column]) -> None:
        for column in losers:
            column.role = NUMBER if column.numeric > 0.5 and column.role in (ROUND, ACROSS, RANK) else DETAIL

    for role in (ROUND, DATE, GAME, MINUTES, COUNT):
        demote(sorted(having(role), key=lambda column: column.heading.lower() != role)[1:])
    if len(having(ACROSS)) == 1:
        demote(having(ACROSS))
    if (people := having(PLAYER)) and not all(column.numeric >= 0.5 for column in people):
        demote([column for column in people if column.numeric >= 0.5])  # ids, beside the names
    if having(ROUND) and having(PLAYER)[:1] and len(having(PLAYER)) == 1:
        # By round, a position or a time is one more thing that the table keeps track of.
        for column in having(RANK) + having(MINUTES):
            if column.numeric > 0.5 and words_of(column.heading)[0] in (
                "position",
                "pos",
                "time",
                "length",
                "min",
            ):
                column.role = NUMBER
