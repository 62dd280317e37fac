"""Players whose names are in the headings: Kit and Lou, or Kit bid, Kit score, Lou bid and Lou score."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from engine.words import listing
from logs.formats.scores import values
from logs.formats.scores.columns import Column, amounts_by_row, are_zero_sum, having, named
from logs.formats.scores.roles import OF_A_PLAYER, KnownTracks, Role
from logs.formats.scores.vocabulary import (
    is_a_first_name,
    is_a_thing,
    is_only,
    listed,
    person,
    says,
    stem,
    words_of,
)
from logs.formats.tables.table import column_key

# How like a name a heading is, in points. Below nought it is more like a thing.
CERTAIN, LIKELY, CLEAR, POSSIBLE = 5, 3, 1.5, 1
_BETWEEN_WORDS = re.compile(r"['’]s\b|[\s_():]+|\s-\s|(?<=[a-z0-9]{2})(?=[A-Z][a-z]{2})")
_MAY_BE_TRACKS = "{} are read as players. If they are tracks, use --columns tracks."


def winners_in(columns: list[Column]) -> set[str]:
    cells = {cell for column in having(columns, Role.WINNER) for cell in column.cells}
    return {person(name) for cell in cells for name in (cell, *values.names_in(cell))}


def find_names_in_headings(columns: list[Column], known: KnownTracks, *, is_wanted: bool) -> Iterator[str]:
    free = [column for column in columns if not column.is_said]
    said = {column.owner for column in columns if column.is_said and column.owner}
    if owners := _find_owners(free, said):
        are_people = any(is_a_first_name(o) or is_only(stem(o), "player", "team", "side") for o in owners)
        if not (is_wanted or are_people):
            yield _MAY_BE_TRACKS.format(listing(owners[:4]))
        return
    words, winners, tracks = _words_under_names(free), winners_in(columns), set(map(person, known.keys))
    candidates = [column for column in free if _has_scores(column) or column in words]
    likeness = {column: _likeness(column.heading, columns, winners, tracks) for column in candidates}
    chosen = [column for column, points in likeness.items() if points > -CLEAR]
    mean = fmean(likeness[column] for column in chosen) if chosen else -CLEAR
    unlikely = len(likeness) - len(chosen)
    if not (is_wanted or _are_names(columns, len(chosen), unlikely, mean)):
        if len(chosen) >= max(2, unlikely):
            things = listing(column.name for column in candidates[:4])
            yield f"{things} are read as things counted. If they are players, use --columns players."
        return
    if len(chosen) < 2 and is_wanted and not said:
        chosen = [column for column in likeness if not is_only(column.heading, "total")]
    chosen = _without_derived(chosen, likeness)
    for column in chosen + [column for column in free if _is_named_like_a_word(column, chosen)]:
        column.propose(Role.DETAIL if column in words else Role.TRACK, column.name)
    if not is_wanted and mean < CLEAR:
        yield _MAY_BE_TRACKS.format(listing(column.name for column in chosen[:4]))
    if others := [c for c in having(free, Role.TRACK) if not c.owner and not says(c.heading, "total")]:
        yield f"Not read as players: {named(others)}. If one is, give it the role 'score of NAME'."


def _is_counted(word: str) -> bool:
    return is_a_thing(word) or says(word, "round", "final", "running")


def _split(heading: str, order: int) -> tuple[str, str]:
    """Split a heading into its owner and what is counted. With an order of -1 the owner comes last."""
    words = [word for word in _BETWEEN_WORDS.split(heading) if word.strip("-")][::order]
    cut = next((at for at, word in enumerate(words) if _is_counted(word)), len(words) - 1)
    return " ".join(words[:cut][::order]), " ".join(words[cut:][::order])


def _find_owners(columns: list[Column], said: set[str]) -> list[str]:
    bare = {column.heading: column for column in having(columns, Role.TRACK)}

    def shows_a_player(column: Column, owner: str, what: str) -> bool:
        if not owner or column.is_text or is_only(owner, "winner", "loser", "game", "aggregate"):
            return False
        return says(what, "score") or ((owner in bare or is_a_first_name(owner)) and _is_counted(what))

    for order in (1, -1):
        split = {c: _split(c.heading, order) for c in having(columns, *OF_A_PLAYER, Role.ACROSS)}
        shown = [
            owner for c, (owner, what) in split.items() if owner in said or shows_a_player(c, owner, what)
        ]
        owners = [*dict.fromkeys(shown)]
        if not owners or len({*owners, *said}) < 2:
            continue
        uses = Counter(what for owner, what in split.values() if owner)
        for column, (owner, what) in split.items():
            if owner in owners and (_is_counted(what) or uses[what] > 1 or column.role is not Role.TRACK):
                role = Role.TRACK if column.role is Role.ACROSS else column.role
                is_a_tick = is_only(what, "present") and column.is_mostly(values.verdict_in)
                column.propose(Role.PLAYED if is_a_tick and column.variety <= 2 else role, owner, what)
        for owner in bare.keys() & set(owners):
            has_a_score = any(c.owner == owner and says(c.what, "score") for c in columns)
            bare[owner].propose(Role.TRACK, owner, "round points" if has_a_score else "score")
        return owners
    return []


def _has_scores(column: Column) -> bool:
    was_absent = not column.cells and is_a_first_name(column.heading)
    return column.role in (Role.TRACK, Role.ACROSS) or was_absent


def _words_under_names(columns: list[Column]) -> list[Column]:
    """Return the columns under names that hold W and L, 1st and 2nd, or the deck that each one played."""
    texts = [column for column in having(columns, Role.DETAIL) if column.is_text]
    people = [column for column in having(columns, Role.DETAIL) if is_a_first_name(column.heading)]
    if not people or sum(is_a_first_name(column.heading) for column in having(columns, Role.TRACK)) > 1:
        return []
    results = [c for c in texts if c.is_mostly(lambda cell: values.verdict_in(cell) or values.place_in(cell))]
    if any(column in results for column in people):
        return results
    return [c for c in texts if not says(c.heading, "setting", "duty", "seating")] if len(people) > 1 else []


def _likeness(heading: str, columns: list[Column], winners: set[str], tracks: set[str]) -> float:
    words = words_of(heading)
    if person(heading) in tracks or not words:
        return -CERTAIN
    is_a_seat = len(words) == 2 and says(heading, "player", "team") and not says(heading, "score", "number")
    if is_a_seat or person(heading) in winners:
        return CERTAIN
    if is_a_first_name(heading) and not is_a_thing(heading):
        return LIKELY
    if len(heading) == 1 and heading.isalpha():
        return POSSIBLE  # an initial
    kinds = ("total", "round", "game", "match", "number", "players", "minutes", "no_score")
    if is_a_thing(heading) or says(heading, *kinds) or words[0].isdigit():
        return -LIKELY
    if len(words) > 3 or "_" in heading:
        return -POSSIBLE
    if heading[0].islower():
        return -POSSIBLE / 2
    others = [c.heading for c in columns if c.heading and c.role not in (Role.TRACK, Role.DETAIL)]
    has_the_only_capitals = bool(others) and all(other.islower() for other in others)
    return 2 * POSSIBLE if has_the_only_capitals else POSSIBLE


def _are_names(columns: list[Column], likely: int, unlikely: int, mean: float) -> bool:
    if mean >= CLEAR:
        return likely > 1 or not unlikely
    headings = [column.heading for column in having(columns, Role.TRACK)]
    has_a_score = any(is_only(heading, "score") and not says(heading, "total") for heading in headings)
    if has_a_score or having(columns, Role.PLAYERS, Role.RESULT):
        return False
    # By round, words in lower case are things. Anywhere else they would leave the games without scores.
    is_a_tally = any(column_key(column.heading) == Role.ROUND for column in columns)
    least = 0 if is_a_tally or unlikely else -POSSIBLE
    return mean > least and likely > max(1, unlikely)


def _without_derived(chosen: list[Column], likeness: dict[Column, float]) -> list[Column]:
    """Leave out a column that is no player: the stake that the others pay, or the Max beside a Min."""
    if len(chosen) < 3 or are_zero_sum(chosen):
        return chosen
    for column in (chosen[-1], chosen[0]):
        others = [other for other in chosen if other is not column]
        is_the_stake = likeness[column] < LIKELY and are_zero_sum(others)
        is_the_best = says(column.heading, "aggregate") and column.amounts == [
            *map(max, amounts_by_row(others))
        ]
        if is_the_stake or is_the_best:
            return others
    return chosen


def _is_named_like_a_word(column: Column, players: list[Column]) -> bool:
    """Tell whether a column is that of a player who is called Sum, Min or Rang."""
    heading = column.heading
    is_one_word = column.label == heading and len(words_of(heading)) == 1
    if column in players or column.role is Role.IGNORE or not (players and column.is_numeric and is_one_word):
        return False
    if is_only(heading, "total"):
        total = sum(sum(player.amounts) for player in players)
        return not is_only(heading, "no_player") and abs(sum(column.amounts) - total) > 0.2 * abs(total)
    is_between = players[0].at < column.at < players[-1].at
    return is_between and heading.lower() not in listed("never_a_name") and not is_a_thing(heading)
