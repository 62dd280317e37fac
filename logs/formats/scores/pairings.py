"""Several players to a row, each named in a column of names: Player 1 and Player 2, or White and Black."""

from collections import defaultdict

from logs.formats.scores.columns import MOST, Column, Role, having, recast
from logs.formats.scores.slots import OF_A_PLAYER, Arrangement, Key, Slot, Where, are_headed_by_names
from logs.formats.scores.tracks import could_be_a_score
from logs.formats.scores.values import place_in
from logs.formats.scores.vocabulary import is_only, listed, names_a_thing, person, says, stem, words_of

ME = "Me"
_SIDES = {
    **dict.fromkeys(("opponent", "opponents", "opp", "their"), "opponent"),
    **dict.fromkeys(("winner", "winners", "winning"), "winner"),
    **dict.fromkeys(("loser", "losers", "losing", "lose"), "loser"),
}


def as_pairings(columns: list[Column]) -> Arrangement | None:
    named = _name_columns(columns)
    is_a_diary = len(named) == 1 and _key(named[0].heading)[:1] == ("opponent",)
    if len(named) < 2 and not is_a_diary:
        return None
    slots = [Slot(ME)] * is_a_diary + [Slot(names=column, key=_key(column.heading)) for column in named]
    for column in named:
        column.owner = column.heading
    others = [column for column in having(columns, *OF_A_PLAYER) if column not in named]
    _form_teams(slots, others)
    _share_out(others, slots)
    if any(slot.key == ("0",) for slot in slots):  # then a winner of 0 is a seat, and no verdict
        recast([c for c in having(columns, Role.RESULT) if says(c.heading, "winner")], Role.WINNER)
    return Arrangement(Where.IN_SEVERAL, slots, unkeyed_scores=_share_out_unkeyed_scores(others, slots))


def _key(heading: str) -> Key:
    words = words_of(heading)
    return tuple(_SIDES.get(w, w) for w in words if w.isdigit() or w in _SIDES or w in listed("side"))


def _name_columns(columns: list[Column]) -> list[Column]:
    texts = [column for column in columns if column.is_text]
    people = _without_aliases([c for c in columns if c.role is Role.PLAYER or _holds_team_members(c)])
    if len(people) == 2 and _is_written_from_both_sides(*people):
        recast([people.pop()], Role.DETAIL)
    if len(people) == 1 and _key(people[0].heading) == ("opponent",):
        return [c for c in having(texts, Role.TEAM) if is_only(c.heading, "team")][:1] + people
    if people or are_headed_by_names(columns):
        return people
    winners, losers = having(texts, Role.WINNER), having(texts, Role.LOSER)
    places = [column for column in having(texts, Role.DETAIL) if place_in(column.heading)]
    has_a_first = any(place_in(column.heading) == 1 for column in places)
    candidates = (
        places if has_a_first or not places else winners[:1] + places,
        [c for c in having(texts, Role.TEAM) if is_only(stem(c.heading), "team", "side", "player")],
        [c for c in having(texts, Role.DETAIL) if is_only(stem(c.heading), "side") and c.is_usually_filled],
        winners + losers if winners and losers else [],
    )
    return next((found for found in candidates if len(found) > 1), [])


def _holds_team_members(column: Column) -> bool:
    """Red 1, or Blue defence."""
    heading = column.heading
    if not column.is_text or column.role not in (Role.DETAIL, Role.TEAM):
        return False
    is_a_member = len(_key(heading)) > 1 or (says(heading, "mate") and bool(_key(heading)))
    return is_a_member and is_only(stem(heading), "side", "team", "mate", "player")


def _without_aliases(people: list[Column]) -> list[Column]:
    """Of one seat's name and its user name, the one that is filled in more often."""
    by_seat: defaultdict[Key, list[Column]] = defaultdict(list)
    for column in people:
        position = (word for word in words_of(column.heading) if word in listed("mate"))
        by_seat[*_key(column.heading), *position].append(column)
    for rivals in by_seat.values():
        fullest = max(rivals, key=lambda column: (len(column.cells), "name" in words_of(column.heading)))
        for column in rivals:
            column.role = Role.PLAYER if person(column.heading) == person(fullest.heading) else Role.DETAIL
    return having(people, Role.PLAYER)


def _is_written_from_both_sides(players: Column, opponents: Column) -> bool:
    """Kit against Lou, and below it Lou against Kit, is a row for each player."""
    pairs = [*zip(players.by_row, opponents.by_row, strict=True)]
    mirrored = sum(one == other[::-1] for one, other in zip(pairs[::2], pairs[1::2], strict=False))
    return _key(opponents.heading) == ("opponent",) and mirrored > max(1, MOST * len(pairs) / 2)


def _form_teams(slots: list[Slot], others: list[Column]) -> None:
    team_scores = [c for c in others if says(c.heading, "team") and says(c.heading, "score")]
    if len(team_scores) == 2 and len(slots) == 4 and all(len(slot.key) == 1 for slot in slots):
        for position, slot in enumerate(slots):  # four numbered players, and only two scores
            slot.key = (*_key(team_scores[position // 2].heading), *slot.key)
    for slot in slots:
        if slot.key[1:] or (slot.key and slot.names and says(slot.names.heading, "mate")):
            slot.team = slot.key[0]


def _share_out(columns: list[Column], slots: list[Slot]) -> None:
    """By their keys. Those with none go in turn, if there is one for each player."""
    alike: defaultdict[str, list[Column]] = defaultdict(list)
    for column in columns:
        key = _key(column.heading)
        owners = [slot for slot in slots if key and slot.key[: len(key)] == key]
        for slot in owners:
            slot.own(column, _what(column.heading))
        if not owners:
            alike["score" if says(column.heading, "score") else person(column.heading)].append(column)
    for kind, loose in alike.items():
        lacking = [slot for slot in slots if kind != "score" or not _has_a_score(slot)]
        if len(loose) == len(lacking):
            for column, slot in zip(loose, lacking, strict=True):
                slot.own(column, _what(column.heading))


def _share_out_unkeyed_scores(columns: list[Column], slots: list[Slot]) -> list[Column]:
    """Such as For and Against, where there is nothing else and just one for each player."""
    numbers = [column for column in having(columns, Role.NUMBER) if could_be_a_score(column)]
    if len(numbers) != len(slots) or any(c.owner or names_a_thing(c.heading) for c in numbers):
        return []
    for column, slot in zip(numbers, slots, strict=True):
        slot.own(column)
    return numbers


def _has_a_score(slot: Slot) -> bool:
    return any(says(column.heading, "score") for column in slot.columns)


def _what(heading: str) -> str:
    words = (word for word in stem(heading).split() if not _key(word) and word not in listed("player"))
    return " ".join(words) or "score"
