"""Where does a game end?"""

from collections import Counter
from itertools import pairwise

from engine.words import fold, to_number
from logs.formats.scores import columns as roles
from logs.formats.scores.records import PLAY, TOTAL, Record
from logs.formats.scores.values import round_label

Game = list[Record]


def fill_down(records: list[Record], fields: tuple[str, ...]) -> None:
    """People write a game's number, name and date on its first row only."""
    known: dict[str, str] = {}
    for record in records:
        if record.fields.get(roles.GAME_NUMBER, known.get(roles.GAME_NUMBER)) != known.get(roles.GAME_NUMBER):
            known.pop(roles.DATE, None)
        for role in fields:
            if text := record.fields.get(role):
                known[role] = text
            elif role in known:
                record.fields[role] = known[role]


def _who(record: Record) -> str:
    return fold(record.parts[0].name) if len(record.parts) == 1 else ""


def _numbered(record: Record) -> object:
    text = record.fields.get(roles.GAME_NUMBER, "")
    return text if (number := to_number(text)) is None else number


def _repeats(records: list[Record], *fields: str) -> int:
    """How many rows share their player and round with another of the same game."""
    keys = [
        (*(fold(r.fields.get(role, "")) for role in fields), _who(r), r.label)
        for r in records
        if r.kind == PLAY
    ]
    return len(keys) - len(set(keys))


def games_in(records: list[Record], *, has_rounds: bool, has_one_player_a_row: bool) -> list[Game]:
    if any(roles.GAME_NUMBER in record.fields for record in records) and (
        numbered := _by_number(records, has_rounds)
    ):
        return numbered
    keys = [roles.GAME] if has_rounds and not _each_day_is_a_game(records) else [roles.GAME, roles.DATE]
    groups: dict[object, Game] = {}
    for record in records:
        groups.setdefault(tuple(fold(record.fields.get(role, "")) for role in keys), []).append(record)
    split = _by_rounds if has_rounds else _by_seats
    games = [game for group in groups.values() for game in split(group, has_one_player_a_row)]
    return sorted(games, key=lambda game: game[0].line)


def _each_day_is_a_game(records: list[Record]) -> bool:
    """And not one game over several days."""
    days = {record.fields.get(roles.DATE) for record in records}
    begun = {r.fields.get(roles.DATE) for r in records if round_label(r.label) == 1 or not r.label}
    return days == begun and len(days) <= len(records) / 2


def _by_number(records: list[Record], has_rounds: bool) -> list[Game]:
    """The numbers may begin again on each day, or for each game. Empty if they only stand for its name."""
    fields = [roles.GAME_NUMBER, roles.GAME]
    if _repeats(records, *fields, roles.DATE) < _repeats(records, *fields) and not (
        has_rounds and not records[0].label
    ):
        fields.append(roles.DATE)
    names = {record.fields.get(roles.GAME) for record in records}
    if (
        not has_rounds
        and None not in names
        and _repeats(records, *fields)
        and len(names) == len({*map(_numbered, records)})
    ):
        return []
    groups: dict[tuple[object, ...], Game] = {}
    for record in records:
        key = (_numbered(record), *(fold(record.fields.get(role, "")) for role in fields[1:]))
        groups.setdefault(key, []).append(record)
    is_shuffled = sum(_numbered(one) != _numbered(other) for one, other in pairwise(records)) >= len(groups)
    if is_shuffled and len(fields) == 2 and not any(isinstance(key[0], str) for key in groups):
        return [groups[key] for key in sorted(groups, key=lambda key: to_number(str(key[0])) or 0)]
    return [*groups.values()]


def _is_double_spaced(records: list[Record]) -> bool:
    return len(records) > 2 and all(record.follows_a_gap for record in records[1:] if record.kind == PLAY)


def _by_seats(records: list[Record], _: bool) -> list[Game]:
    """With a row for each seat, a game ends where a player comes up again."""
    games, seated, gaps_count = [Game()], Counter[str](), not _is_double_spaced(records)
    ranks: list[float] = []
    for record in records:
        if record.kind == PLAY and record.parts and record.parts[0].name:
            rank = record.parts[0].rank
            is_apart = (record.follows_a_gap and gaps_count) or (
                bool(games[-1]) and record.block is not games[-1][0].block
            )
            starts_again = rank == 1 and ranks[:1] == [1] and ranks[-1] > 1 and ranks == sorted(ranks)
            if seated[_who(record)] or (len(seated) > 1 and (is_apart or starts_again)):
                games.append([])
                seated, ranks = Counter(), []
            seated[_who(record)] += 1
            ranks += [rank] if rank else []
        games[-1].append(record)
    return games


def _by_rounds(records: list[Record], has_one_player_a_row: bool) -> list[Game]:
    played = [record for record in records if record.kind == PLAY]
    by_round = sum(one.label == other.label for one, other in pairwise(played))
    is_by_player = has_one_player_a_row and sum(_who(a) == _who(b) for a, b in pairwise(played)) > by_round
    gaps_count = not _is_double_spaced(records)
    games, labels, seen, has_a_break = [Game()], list[int](), set[tuple[str, int | None]](), False
    following = {id(one): round_label(other.label) for one, other in pairwise(played)}
    for record in records:
        if record.kind != PLAY or not (record.has_numbers or round_label(record.label) is not None):
            has_a_break |= record.kind == TOTAL or (record.follows_a_gap and gaps_count)
            games[-1].append(record)
            continue
        label, who = round_label(record.label), _who(record) * has_one_player_a_row
        has_a_break |= (record.follows_a_gap and gaps_count) or (
            bool(games[-1]) and record.block is not games[-1][-1].block
        )
        if not seen:
            is_new = False
        elif label is None:
            is_new = has_a_break and not labels and (not is_by_player or (who, None) in seen)
        elif not labels or label > labels[-1]:
            is_new = False
        elif is_by_player:
            is_new = (
                (who, label) in seen
                and label <= min(labels) < max(labels)
                and (label < labels[-1] or has_a_break)
            )
        elif label < labels[-1]:
            is_counting_down = labels[-2:] == [label + 2, label + 1] or labels[0] > max(1, label)
            is_stray = (who, label) not in seen and (following.get(id(record)) or labels[-1]) >= max(
                3, labels[-1]
            )
            is_new = (label <= 1 or has_a_break) and not is_counting_down and not is_stray
        else:
            is_new = has_a_break and (who, label) in seen
        if is_new:
            games.append([])
            labels, seen = [], set()
        games[-1].append(record)
        labels += [] if label is None or labels[-1:] == [label] else [label]
        seen.add((who, label))
        has_a_break = False
    return games
