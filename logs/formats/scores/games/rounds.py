"""Which round is each row of a game?"""

from collections import defaultdict
from itertools import pairwise
from math import inf
from typing import NamedTuple

from engine.words import fold, quote
from logs.formats.scores.games.records import Game, Kind, Record, Text, is_sorted_by_player
from logs.formats.scores.games.sums import mark_sums
from logs.formats.scores.played import Scores
from logs.formats.scores.roles import Role
from logs.formats.scores.values import round_label
from logs.formats.scores.vocabulary import is_only, says

LONG_JUMP = 10


class Place(NamedTuple):
    """Where a round stands in a game."""

    number: float  # of the round, or of the last numbered one before it
    after: int = 0  # how far after that a round in words comes


_SET_UP, _FINAL = Place(0), Place(inf, 1)


def number_rounds(game: Game, scores: Scores, *, may_have_sums: bool) -> None:
    if may_have_sums:
        _find_sums(game, scores.lead)
    places = _places(game)
    by_player: defaultdict[str, list[Record]] = defaultdict(list)
    for record in game:
        if record.is_play and record.has_numbers:
            by_player[record.who].append(record)
    is_a_list_for_each = not any(record.label for record in game) and is_sorted_by_player(game)
    for who, rows in by_player.items():
        _mend_slips(rows, places, scores)
        for before, after in pairwise(rows):
            was, now = places[before].number, places[after].number
            if inf > now > max(was + LONG_JUMP, 3 * was):
                scores.remark(
                    "The round leaps, and is read as it is written",
                    f"to {quote(after.label)} in row {after.line}",
                )
        is_disordered = not who and _runs_up_and_down(rows, places)
        if is_disordered:
            message = "The rounds are taken in the order of their rows, and not by their numbers"
            scores.remark(message, f"from row {rows[0].line}")
        if is_disordered or is_a_list_for_each:
            places |= {row: Place(number) for number, row in enumerate(rows, 1)}
    numbers, last, in_words = {}, 0, 0
    for place in sorted(set(places.values())):
        if place.after:
            in_words += 1
        last = numbers[place] = last + 1 if place.after else int(place.number) + in_words
    for record in game:
        record.round = numbers[places[record]]
    for record in game:  # a total that more rounds follow is a subtotal
        own = by_player.get(record.who)
        if record.kind is Kind.TOTAL and own and 0 < record.round < own[-1].round:
            record.kind = Kind.ASIDE
    _keep_rounds_results_as_notes([record for record in game if record.is_play])


def _find_sums(game: Game, lead: str) -> None:
    """Mark the rows that are sums. A sum stands with no label among labelled rounds, or comes last."""
    by_round: defaultdict[tuple[Place, object], list[Record]] = defaultdict(list)
    for record, place in _places(game).items():
        if record.is_play and record.has_numbers:
            by_round[place, record.is_one_players or record.label].append(record)
    steps = [rows for _, rows in sorted(by_round.items(), key=lambda step: step[0][0])]
    has_a_total = any(record.kind is Kind.TOTAL for record in game)

    def may_be_one(at: int) -> bool:
        label = steps[at][0].label
        if steps[0][0].label and not label:
            return True
        # After only two rounds, a running total may be their sum by chance.
        is_late_enough = at > 2 or (at == 2 and round_label(label) is None)
        are_several = sum(bool(part.numbers) for row in steps[at] for part in row.parts) > 1
        return at == len(steps) - 1 and is_late_enough and are_several and not has_a_total

    mark_sums(steps, lead, may_be_one)


def _places(game: Game) -> dict[Record, Place]:
    """Place each row in a round. Without a label, a round goes on until a player comes up again."""
    places, worded = dict[Record, Place](), dict[str, Place]()
    current: Place = _SET_UP
    seen = set[str]()
    for at, record in enumerate(game, 1):
        label, place, has_played = record.label, current, record.who in seen
        if record.is_play and (number := round_label(label)) is not None:
            place = Place(number)
        elif not (record.is_play and record.has_numbers):
            pass
        elif is_only(label, "set_up"):
            place = _SET_UP
        elif says(label, "final") and is_only(label, "final", "score", "round", "game"):
            place = _FINAL
        elif label:
            if fold(label) not in worded or (has_played and worded[fold(label)] <= current != _FINAL):
                worded[fold(label)] = Place(current.number, at)
            place = worded[fold(label)]
        elif has_played or current == _SET_UP:
            place = Place(current.number + 1)
        if place != current:
            current, seen = place, set()
        if record.is_play:
            seen.add(record.who)
        places[record] = current
    return places


def _mend_slips(rows: list[Record], places: dict[Record, Place], scores: Scores) -> None:
    for before, slip, after in zip(rows, rows[1:], rows[2:], strict=False):
        due = places[before].number + 1
        if places[after] == Place(due + 1) and places[slip] != Place(due) and not places[slip].after:
            places[slip] = Place(due)
            message = "By the rounds on either side, these are taken for slips, and read otherwise"
            scores.remark(message, f"{quote(slip.label)} in row {slip.line} as round {due}")


def _runs_up_and_down(rows: list[Record], places: dict[Record, Place]) -> bool:
    """Tell whether the rounds' numbers are no order, as where a round is named by its number of cards.

    If the latest round is merely on top, the totals fall too.
    """
    rounds = [places[record] for record in rows]
    if len(rounds) - len(set(rounds)) > 1:
        return True
    sums = [sum(number for part in record.parts for number in part.numbers.values()) for record in rows]
    return len(rows) > 2 and rounds == sorted(rounds, reverse=True) and sums != sorted(sums, reverse=True)


def _keep_rounds_results_as_notes(played: list[Record]) -> None:
    """Keep as notes the winners who change from round to round, since they won only those rounds."""
    for role in (Role.WINNER, Role.RESULT):
        telling = [record for record in played if role in record.fields]
        if len({fold(r.fields[role]) for r in telling}) > 1 and len({r.round for r in telling}) > 1:
            for record in telling:
                record.texts.append(Text(role.capitalize(), record.fields.pop(role), Role.NOTE))
    parts = [part for record in played for part in record.parts if part.verdict]
    if len({(part.name, part.verdict) for part in parts}) > len({part.name for part in parts}):
        for part in parts:
            part.texts.append(Text("Result", part.verdict, Role.NOTE))
            part.verdict = ""
