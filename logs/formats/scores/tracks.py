"""Which columns are tracks, and which is the score? Of a whole game, any other number is a detail."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from engine.words import fold
from logs.formats.scores.columns import Column, Role, having, is_the_sum
from logs.formats.scores.played import POINTS
from logs.formats.scores.slots import Arrangement, Slot, Where
from logs.formats.scores.vocabulary import is_only, names_a_thing, says, words_of

USUAL_LEADS = ("points", "score", "vp")
MOST_PARTS = 30


@dataclass(frozen=True)
class Known:
    """The tracks of any rules that were named."""

    keys: Mapping[str, str] = field(default_factory=dict)  # by their folded names
    score: str = POINTS


@dataclass
class Tracks:
    names: dict[int, str]  # by the column's place
    lead: str
    lead_heading: str = ""  # blank where the headings only name players or rounds
    guessed: list[Column] = field(default_factory=list)  # taken for the score, or added up to make it


def find_an_unheaded_total(columns: list[Column]) -> None:
    for column in columns:
        numbers = [other for other in having(columns[: column.at], Role.NUMBER) if other.heading]
        if not column.heading and column.is_numeric and _sums_a_run_of(column, numbers):
            column.role, column.heading = Role.NUMBER, "Total"


def sum_among(numbers: list[Column]) -> Column | None:
    """The first or the last, if it adds up those beside it."""
    for total, others in ((numbers[-1:], numbers[:-1]), (numbers[:1], numbers[1:])):
        if total and _sums_a_run_of(total[0], others):
            return total[0]
    return None


def _sums_a_run_of(total: Column, numbers: list[Column]) -> bool:
    """The parts may have something else on either side of them, such as a seat or a version."""
    runs = (numbers[start : len(numbers) - end] for start in range(3) for end in range(3))
    return len(numbers) <= MOST_PARTS and any(len(run) > 2 and is_the_sum(total, run) for run in runs)


def tracks_of(columns: list[Column], players: Arrangement, known: Known, *, has_rounds: bool) -> Tracks:
    if players.where in (Where.A_COLUMN_EACH, Where.IN_SEVERAL):
        return _of_slots(players.slots, known, has_rounds=has_rounds)
    numbers = having(columns, Role.NUMBER)
    if across := having(columns, Role.ACROSS):
        totals = [
            c for c in numbers if says(c.heading, "total", "score") and not says(c.heading, "aggregate")
        ]
        total = [_lead_among(totals)] if totals and has_rounds else []
        return Tracks({column.at: known.score for column in across + total}, known.score)
    if known.keys:
        return _of_rules(numbers, known)
    if has_rounds:
        return _of_a_tally(numbers)
    if players.where is not Where.IN_A_COLUMN:
        numbers = [column for column in numbers if _is_called_a_score(column.heading)]
    score, is_clear = _score_among(numbers)
    heading = score[0].heading if score else ""
    return Tracks({column.at: POINTS for column in score}, POINTS, heading, [] if is_clear else score)


def _is_called_a_score(heading: str) -> bool:
    """Total moves is none, though Total alone is."""
    words = " ".join(word for word in words_of(heading) if not says(word, "total"))
    return not words or says(words, "score") or is_only(words, "result", "final")


def _of_slots(slots: list[Slot], known: Known, *, has_rounds: bool) -> Tracks:
    tracks = Tracks({}, known.score)
    for slot in slots:
        numbers = having(slot.columns, Role.NUMBER)
        score, is_clear = ([_lead_among(numbers)], True) if has_rounds and numbers else _score_among(numbers)
        if has_rounds and not known.keys:
            tracks.names |= {column.at: _beside_the_score(column) for column in numbers}
        tracks.names |= {column.at: known.score for column in score}
        if score:
            tracks.lead_heading = tracks.lead_heading or score[0].what
            tracks.guessed = tracks.guessed or ([] if is_clear else score)
    return tracks


def _beside_the_score(column: Column) -> str:
    name = column.name.lower()
    return f"{name} in the round" if fold(name) in USUAL_LEADS else name


def _of_rules(numbers: list[Column], known: Known) -> Tracks:
    names = {c: known.keys[fold(c.heading)] for c in numbers if fold(c.heading) in known.keys}
    if not names and (scores := [column for column in numbers if says(column.heading, "score")]):
        names = {_lead_among(scores): known.score}
    heading = next((column.heading for column, name in names.items() if name == known.score), "")
    return Tracks({column.at: name for column, name in names.items()}, known.score, heading)


def _of_a_tally(numbers: list[Column]) -> Tracks:
    if not numbers:
        return Tracks({}, POINTS)
    names, seen = {}, Counter[str]()
    for column in numbers:
        seen[key := fold(column.name)] += 1
        names[column.at] = column.name if seen[key] == 1 else f"{column.name} ({seen[key]})"
    lead = _lead_among(numbers)
    return Tracks(names, names[lead.at], lead.heading)


def _score_among(numbers: list[Column]) -> tuple[list[Column], bool]:
    """The columns that make up a whole game's score, and whether that is clear."""
    numbers = [c for c in numbers if could_be_a_score(c) and not _carries_over(c, numbers)]
    if len(numbers) < 2:
        return numbers, True
    lead = _lead_among(numbers)
    if is_only(lead.name, "score", "total", "final", "result", "game", "player", "team"):
        return [lead], True
    if total := sum_among(numbers):
        return [total], True
    scored = [column for column in numbers if says(column.name, "score", "total")]
    if says(lead.name, "total") or (scored == [lead] and not names_a_thing(lead.name)):
        return [lead], False
    parts = scored if 2 * len(scored) > len(numbers) else numbers
    are_parts = len(parts) > 2 or all(names_a_thing(column.name) for column in parts)
    return parts if are_parts else [lead], False


def _carries_over(column: Column, numbers: list[Column]) -> bool:
    """Whether it adds up another column from game to game."""
    others = (other.amounts for other in numbers if other.amounts != column.amounts)
    return says(column.name, "running") and any(
        [*accumulate(amounts)] == column.amounts for amounts in others
    )


def could_be_a_score(column: Column) -> bool:
    is_a_players_own = bool(column.owner) and not column.what
    is_something_else = says(column.name, "no_score", "seating", "number") and not says(column.name, "score")
    return is_a_players_own or not is_something_else


def _lead_among(numbers: list[Column]) -> Column:
    """A total goes before a score, and that before whatever comes last."""

    def merit(column: Column) -> tuple[int, ...]:
        name = column.name
        totals = ("total", "running", "final")
        return (
            says(name, *totals) and is_only(name, *totals, "score", "game"),
            *(fold(name) == usual for usual in USUAL_LEADS),
            is_only(name, "score"),
            says(name, "score") and not says(name, "aggregate"),
            column.at,
        )

    return max(numbers, key=merit)
