"""A passage's happenings as turns, in their rounds and in the order of play."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.idiom import Idiom
from logs.formats.text.prose.meaning.happenings import Count, Deed, Fight, Happening


@dataclass
class Turn:
    seat: int
    happenings: list[Happening] = field(default_factory=list)

    def changes(self, life: str) -> set[int]:
        """Whose life it bears on."""
        fighters = {seat for each in self.happenings if isinstance(each, Fight) for seat in each.seats}
        return fighters | {
            each.seat for each in self.happenings if isinstance(each, Count) and each.track == life
        }


def what_happened(happenings: Sequence[Happening], idiom: Idiom) -> list[Happening]:
    """Less the attacks that were only meant, and the rolls after which a player stayed."""
    stayers = {each.seat for each in happenings if isinstance(each, Deed) and each.action == idiom.stay}
    kept: list[Happening] = []
    for each in happenings:
        if isinstance(each, Fight) and not _has_an_outcome(each, idiom):
            if each.is_sure:
                each.sentence.doubt("No outcome is told, so no fight is entered.")
        elif isinstance(each, Deed) and not each.action:  # this game has no such thing
            continue
        elif not (
            isinstance(each, Deed)
            and each.action == idiom.move
            and each.seat in stayers
            and not each.has_arrived
            and "roll" in each.cells
        ):
            kept.append(each)
    return kept


def _has_an_outcome(fight: Fight, idiom: Idiom) -> bool:
    """One die is enough only with a card that wins outright."""
    is_outright = any(card not in ("?", *idiom.bonuses.values()) for card in fight.cards.values())
    return fight.took_place and (
        is_outright or fight.is_decided or len(fight.throws[-1]) != 1 or len(fight.throws) > 1
    )


def over_rounds(happenings: Sequence[Happening], numbers: range, idiom: Idiom) -> list[list[Happening]]:
    """Of a range of rounds: setting out comes first, fights and totals last, and staying throughout."""
    if (rounds := len(numbers)) == 1:
        return [[*happenings]]
    spread: list[list[Happening]] = [[] for _ in range(rounds)]
    fights_left = defaultdict[int, int](int)
    for each in happenings:
        fights_left[each.seat] += isinstance(each, Fight)
    reached = defaultdict[int, int](int)  # the round that each player's story has come to
    for each in happenings:
        at = reached[each.seat]
        if each.round in numbers:
            at = reached[each.seat] = numbers.index(each.round)
            fights_left[each.seat] -= isinstance(each, Fight)
        elif isinstance(each, Fight):
            at = reached[each.seat] = reached[each.defender] = max(at, rounds - fights_left[each.seat], 0)
            fights_left[each.seat] -= 1
        elif isinstance(each, Deed) and each.action == idiom.stay:
            for later in spread[at + 1 :]:
                later.append(replace(each))
        elif isinstance(each, Deed) and each.action == idiom.move:
            at = reached[each.seat] = min(
                rounds - 1, at + any(_is_own_move(e, each.seat, idiom) for e in spread[at])
            )
        elif not isinstance(each, Deed) or each.action != idiom.retreat:
            at = reached[each.seat] = max(at, rounds - 1 - fights_left[each.seat])
        spread[at].append(each)
        if isinstance(each, Fight) and each.round not in numbers:
            each.sentence.doubt("The text doesn't say in which of these rounds, so the fight is put late.")
    return spread


def _is_own_move(happening: Happening, seat: int, idiom: Idiom) -> bool:
    is_a_move = isinstance(happening, Deed) and happening.action in (idiom.move, idiom.stay)
    return happening.seat == seat and (is_a_move or isinstance(happening, Fight))


def turns_of(happenings: Sequence[Happening], idiom: Idiom, *, in_seat_order: bool = True) -> list[Turn]:
    """In seat order, except that two turns which bear on one player's life keep the text's order."""
    turns: dict[int, Turn] = {}
    latest: dict[int, int] = {}  # in whose turn each player was last at work
    for each in happenings:
        is_aftermath = (isinstance(each, Deed) and each.action == idiom.retreat) or (
            isinstance(each, Count) and not each.is_change
        )
        owner = latest.get(each.seat, each.seat) if is_aftermath else each.seat
        turns.setdefault(owner, Turn(owner)).happenings.append(each)
        latest |= dict.fromkeys(each.seats if isinstance(each, Fight) else [each.seat], owner)
    ordered: list[Turn] = []
    for turn in turns.values():
        at, changes = len(ordered), turn.changes(idiom.life)
        while (
            in_seat_order
            and at
            and ordered[at - 1].seat > turn.seat
            and not changes & ordered[at - 1].changes(idiom.life)
        ):
            at -= 1
        ordered.insert(at, turn)
    return ordered
