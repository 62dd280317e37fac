"""Where are the players? In one column, in several, a column each, or nowhere."""

from dataclasses import dataclass, field

from logs.formats.scores import columns as roles
from logs.formats.scores.columns import Column
from logs.formats.scores.values import names_in, verdict_in
from logs.formats.scores.vocabulary import (
    is_a_first_name,
    is_a_thing,
    is_only,
    listed,
    person,
    says,
    words_of,
)

IN_A_COLUMN, IN_SEVERAL, A_COLUMN_EACH, IN_A_LIST, NOWHERE = "one", "several", "each", "list", "nowhere"
ME = "Me"
CLEAR = 1.5  # points of evidence for each heading
_OF_A_PLAYER = (roles.NUMBER, roles.DETAIL, roles.RANK, roles.RESULT, roles.TEAM)
_SAME_SIDE = {"opp": "opponent", "their": "opponent", "winning": "winner", "losing": "loser", "lose": "loser"}


@dataclass
class Slot:
    """One player's cells in a row."""

    name: str = ""  # if the heading gives it
    names: Column | None = None
    key: tuple[str, ...] = ()
    columns: list[Column] = field(default_factory=list)


@dataclass
class Arrangement:
    kind: str
    slots: list[Slot] = field(default_factory=list)
    is_clear: bool = True  # whether the headings could as well be of the other kind
    could_be_either: bool = False


def arrange(columns: list[Column], wanted: str | None, tracks: set[str]) -> Arrangement:
    """`tracks` are those of any rules that were named."""
    people = [column for column in columns if column.role == roles.PLAYER]
    if len(named := _name_columns(columns, people)) > 1 or (named and _is_opponent(named[0])):
        return Arrangement(IN_SEVERAL, _slots_of(named, columns))
    if not people and wanted != "players":
        people = _unheaded_names(columns)
    if people and not (wanted == "players" and _headed_by_names(columns)):
        people[0].role = roles.PLAYER
        return Arrangement(IN_A_COLUMN, [Slot(names=people[0])])
    if wanted != "tracks" and (slots := _owners(columns)):
        return Arrangement(A_COLUMN_EACH, slots)
    numbers = [
        c
        for c in columns
        if c.role in (roles.NUMBER, roles.ACROSS) or (not c.cells and is_a_first_name(c.heading))
    ]
    numbers += [c for c in columns if c.role == roles.DETAIL and _holds_results(c)]
    lists = [column for column in columns if column.role == roles.PLAYERS]
    evidence = {column.at: _likeness_to_a_name(column, columns, tracks) for column in numbers}
    likely = [column for column in numbers if evidence[column.at] > -CLEAR]
    mean = sum(evidence[c.at] for c in likely) / len(likely) if likely else -CLEAR
    against = len(numbers) - len(likely)
    is_theirs = (
        mean > 0
        and (mean >= CLEAR or (len(likely) > max(1, against) and not lists))
        and (len(likely) > 1 or not against)
    )
    if wanted == "players":
        likely = (
            likely if likely[1:] else [column for column in numbers if not is_only(column.heading, "total")]
        )
    if likely and (wanted == "players" or (wanted is None and is_theirs)):
        slots = [Slot(column.name, columns=[column]) for column in sorted(likely, key=lambda c: c.at)]
        slots += _named_like_things(columns, likely)
        for slot in slots:
            slot.columns[0].owner = slot.name
        slots.sort(key=lambda slot: slot.columns[0].at)
        return Arrangement(A_COLUMN_EACH, slots, wanted is not None or mean >= CLEAR, True)
    if lists:
        return Arrangement(IN_A_LIST, [Slot(names=lists[0])])
    return Arrangement(NOWHERE, [], wanted is not None or len(likely) < max(2, against), len(numbers) > 1)


def _is_opponent(column: Column) -> bool:
    return _key(column.heading)[:1] in (("opponent",), ("opponents",))


def _name_columns(columns: list[Column], people: list[Column]) -> list[Column]:
    """Those that each hold one of a row's players."""
    texts = [column for column in columns if column.cells and column.numeric < 0.5]
    teams = [column for column in texts if column.role == roles.TEAM]
    sides = [c for c in texts if c.role == roles.DETAIL and is_only(c.heading, "side")]
    winners = [column for column in texts if column.role == roles.WINNER]
    losers = [column for column in texts if column.role == roles.LOSER]
    keyed = [column for column in people if _key(column.heading)]
    if people[1:] and (keyed or len({person(column.heading) for column in people}) == 1):
        has_places = any(roles.place_in(column.heading) for column in people)
        return sorted(people + winners * has_places, key=lambda column: column.at)
    for column in people[1:]:  # such as a name and a nickname
        column.role = roles.DETAIL
    del people[1:]
    if people and roles.place_in(people[0].heading) and winners:
        return winners[:1] + people
    if not people:
        for found in (teams, sides, winners[:1] + losers[:1]):
            if found[1:]:
                return found
    return people


def _key(heading: str) -> tuple[str, ...]:
    """What tells one player's columns from another's: the 1 of Player 1 and Score 1."""
    words = [_SAME_SIDE.get(word, word) for word in words_of(heading)]
    return tuple(
        w
        for w in words
        if w.isdigit() or w in listed("side") or w in ("opponent", "opponents", "winner", "loser")
    )


def _slots_of(named: list[Column], columns: list[Column]) -> list[Slot]:
    slots = [Slot(names=column, key=_key(column.heading)) for column in named]
    if len(slots) == 1:
        slots.insert(0, Slot(ME))
    for column in named:
        column.owner = column.heading
    loose: dict[str, list[Column]] = {}
    for column in columns:
        if column.role in (*_OF_A_PLAYER, roles.ACROSS) and column not in named:
            key = _key(column.heading)
            if owners := [slot for slot in slots if key and slot.key[: len(key)] == key]:
                _attach(column, owners)
            else:
                loose.setdefault(
                    "score" if says(column.heading, "score") else person(column.heading), []
                ).append(column)
    for kind, alike in loose.items():
        lacking = [
            slot
            for slot in slots
            if not (kind == "score" and any(says(c.heading, "score") for c in slot.columns))
        ]
        if len(alike) == len(lacking):
            for column, slot in zip(alike, lacking, strict=True):
                _attach(column, [slot])
    return slots


def _attach(column: Column, slots: list[Slot]) -> None:
    others = (word for word in words_of(column.heading) if word not in _SAME_SIDE and not _key(word))
    column.what = " ".join(word for word in others if word not in listed("player") and word != "s") or "score"
    column.owner, column.role = column.heading, roles.NUMBER if column.role == roles.ACROSS else column.role
    for slot in slots:
        slot.columns.append(column)


def _unheaded_names(columns: list[Column]) -> list[Column]:
    """A column of names under a heading that is not known, or under none."""
    texts = [c for c in columns if c.role in (roles.DETAIL, roles.TEAM) and c.cells and c.numeric < 0.5]
    numbers = [column for column in columns if column.role in (roles.NUMBER, roles.ACROSS)]
    if not numbers or _headed_by_names(columns):
        return []
    winners = {person(cell) for column in columns if column.role == roles.WINNER for cell in column.cells}
    has_list = any(column.role == roles.PLAYERS for column in columns)
    rows = max(len(column.cells) for column in numbers)
    full = [c for c in texts if len(c.cells) >= 0.9 * rows and c.share(lambda cell: len(cell) <= 30) > 0.9]
    for column in [] if has_list else full:
        is_won_by = column.share(lambda cell: person(cell) in winners) > 0.2
        if column.role == roles.TEAM or is_won_by or column.share(is_a_first_name) > 0.4:
            return [column]
    order = next((c for c in columns if c.role in (roles.ROUND, roles.GAME_NUMBER) and c.cells), None)
    repeats = order is not None and len(set(order.cells)) <= len(order.cells) / 2
    is_across = any(column.role == roles.ACROSS for column in numbers)
    is_listing = (
        order is None and bool(full) and full[0].at <= 1 and all(is_a_thing(c.heading) for c in numbers)
    )
    is_listing &= not any(column.role in (roles.DATE, roles.RESULT) for column in columns)
    return full[:1] if not has_list and (repeats or is_across or is_listing) else []


def _headed_by_names(columns: list[Column]) -> bool:
    return sum(column.role == roles.NUMBER and is_a_first_name(column.heading) for column in columns) > 1


def _owners(columns: list[Column]) -> list[Slot]:
    """Headings such as Kit score, Lou score, Kit bid and Lou bid."""
    for owner_first in (True, False):
        split = {}
        for column in columns:
            words = column.heading.replace("_", " ").replace("'s ", " ").replace("’s ", " ").split()
            if len(words) > 1 and column.role in (*_OF_A_PLAYER, roles.ACROSS):
                cut = -1 if owner_first else 1
                one, other = " ".join(words[:cut]).strip("(): -"), " ".join(words[cut:]).strip("(): -")
                split[column.at] = (one, other) if owner_first else (other, one)
        scorers = {
            o
            for o, what in split.values()
            if says(what, "score")
            and not is_a_thing(o)
            and not is_only(o, "round", "final", "running", "winner", "game")
        }
        if len(scorers) > 1:
            slots = {owner: Slot(owner) for owner, _ in split.values() if owner in scorers}
            for column in columns:
                owner, what = split.get(column.at, ("", ""))
                if owner in slots:
                    column.owner, column.what = owner, what
                    column.role = roles.NUMBER if column.role == roles.ACROSS else column.role
                    slots[owner].columns.append(column)
            return [*slots.values()]
    return []


def _holds_results(column: Column) -> bool:
    """W and L, or 1st and 2nd, under a name."""
    is_result = column.share(lambda cell: verdict_in(cell) or roles.place_in(cell)) > 0.8
    return is_result and is_a_first_name(column.heading)


def _likeness_to_a_name(column: Column, columns: list[Column], tracks: set[str]) -> float:
    heading, words = column.heading, words_of(column.heading)
    if person(heading) in tracks or not words:
        return -5
    winners = (
        name for c in columns if c.role == roles.WINNER for cell in c.cells[:200] for name in names_in(cell)
    )
    if person(heading) in set(map(person, winners)) or (
        says(heading, "player", "team") and len(words) == 2 and not says(heading, "score", "number")
    ):
        return 5
    if is_a_first_name(heading) and not says(heading, "score") and words[0] not in listed("things"):
        return 3
    if (
        is_a_thing(heading)
        or says(heading, "total")
        or says(heading, "round", "game", "match", "number", "players", "minutes")
        or words[0].isdigit()
    ):
        return 0 if words == ("max",) else -3
    if len(words) > 3 or "_" in heading:
        return -1
    others = [c.heading for c in columns if c.role not in (roles.NUMBER, roles.DETAIL) and c.heading]
    if heading[0].islower():
        return -0.5
    return 2 if others and all(other.islower() for other in others) else 1


def _named_like_things(columns: list[Column], players: list[Column]) -> list[Slot]:
    """A column called Sum is a player's, unless it holds the others' sum."""
    total = sum(column.number(cell) or 0 for column in players for cell in column.cells)
    return [
        Slot(column.name, columns=[column])
        for column in columns
        if column.role == roles.NUMBER
        and column not in players
        and len(words_of(column.heading)) == 1
        and is_only(column.heading, "total")
        and not is_only(column.heading, "no_player")
        and abs(sum(column.number(cell) or 0 for cell in column.cells) - total) > 0.2 * abs(total)
    ]
