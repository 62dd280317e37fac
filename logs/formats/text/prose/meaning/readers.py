"""Which reader a verb goes to, and those that only hand a clause on."""

from collections.abc import Callable
from dataclasses import replace

from logs.formats.text.prose.grammar.clauses import DONE, Clause, is_seat, seats_in
from logs.formats.text.prose.meaning import (
    amounts,
    fight_rolls,
    fights,
    moves,
    outcomes,
    payments,
    pronouns,
    totals,
)
from logs.formats.text.prose.meaning.happenings import Deed
from logs.formats.text.prose.meaning.numbers import amounts_in
from logs.formats.text.prose.meaning.telling import Telling

Reader = Callable[[Telling, Clause, list[int]], None]


def _brings(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """ "Leaving him with 4", "bringing her total to 7"."""
    named = seats_in(clause.rest[:1])
    topic, fight = [telling.topic[1]] if telling.topic else seats, telling.fight
    if fight and not fight.is_decided and clause.begins("@him|@them") and seats[:1] == [fight.seat]:
        topic = [fight.defender]
    totals.state(telling, replace(clause, verb="total", is_named=bool(named), is_aside=False), named or topic)


def _the_fallen(telling: Telling, killer: int, likely: int, *, is_impersonal: bool) -> int:
    """Of "kills him": the fight's loser, or else one who never plays again."""
    fight = telling.fight
    if fight and killer in fight.seats:
        return killer if fight.beaten == killer and is_impersonal else likely
    others = [seat for seat in (likely, *telling.living) if seat != killer and not telling.plays_on(seat)]
    return min(others, key=lambda seat: telling.value_of(seat, telling.idiom.life), default=likely)


def _kills(telling: Telling, clause: Clause, seats: list[int]) -> None:
    other = pronouns.object_of(telling, clause, seats[0]) if seats and not clause.is_passive else None
    if other is not None and not any(map(is_seat, clause.rest)):
        other = _the_fallen(telling, seats[0], other, is_impersonal=clause.is_impersonal)
        seats = [telling.fight.other(other)] if telling.fight and other == seats[0] else seats
        clause = replace(clause, rest=[f"@{other}", *clause.rest])
    if other is not None and clause.mood == DONE:
        outcomes.outcome(telling, clause, seats[0], has_lost=False)
    elif other is not None:
        fights.attack(telling, replace(clause, verb="fight"), seats)
    if other is not None or (clause.is_passive and not clause.is_impersonal):
        totals.falls(
            telling,
            replace(clause, rest=[] if other is not None else clause.rest),
            seats if other is None else [other],
        )
    else:
        totals.state(telling, clause, seats)


def _deals(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if amounts_in(telling, clause):
        is_own = not clause.is_passive and telling.fight and telling.fight.beaten is not None
        amounts.loss(
            telling,
            replace(clause, is_named=clause.is_named and not is_own),
            seats,
            is_dealt=not clause.is_passive,
        )
    else:
        fights.attack(telling, clause, seats)


def _attacks(telling: Telling, clause: Clause, seats: list[int]) -> None:
    fights.attack(telling, clause, seats)
    if clause.find(r"for #\d+|#\d+ damage"):
        amounts.loss(telling, clause, seats, is_dealt=True)


def _throws_for_a_deed(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """In a game with no idiom: the die of what the player just did, or of the one action that has a die."""
    actions = telling.replay.game.actions
    rolling = [
        name for name in telling.lexicon.actions if "roll" in actions[name].cells and actions[name].in_turn
    ]
    face = clause.find(r"#(\d+)")
    last = telling.recent(Deed, seats[0])[:1] if seats else []
    if last and face and last[0].action in rolling and "roll" not in last[0].cells:
        last[0].cells["roll"] = face[1]
    elif len(rolling) == 1:
        moves.act(telling, clause, seats, rolling[0])


_OF_ANY_GAME: dict[str, Reader] = {
    "": totals.state,
    "have": totals.state,
    "total": amounts.bracket,
    "bracket": amounts.bracket,
    "bring": _brings,
    "gain": amounts.gain,
    "heal": payments.heals,
    "lose": amounts.loss,
    "drop": amounts.loss,
    "spend": payments.spends,
    "win": amounts.wins,
    "roll": _throws_for_a_deed,
}
_OF_AN_IDIOM: dict[str, Reader] = {
    **dict.fromkeys(("move", "head", "leave", "retreat"), moves.move),
    "roll": moves.roll,
    "push": moves.push,
    "stay": moves.stay,
    "buy": moves.buy,
    "play": payments.plays,
    "fight": _attacks,
    "beat": amounts.wins,
    "defend": amounts.wins,
    "deal": _deals,
    "tie": fight_rolls.tie,
    "die": totals.falls,
    "kill": _kills,
}


def reader_for(telling: Telling, clause: Clause, seats: list[int]) -> Reader | None:
    if clause.verb.startswith("A:"):
        moves.act(telling, clause, seats, telling.lexicon.actions[int(clause.verb[2:])])
        told = clause.text.partition(" to ")[2].split() if clause.find(r"to (?:T:\d+ )?#\d+") else []
        totals.state(telling, replace(clause, rest=["to", *told]), seats)
        return None
    if clause.is_impersonal and clause.verb in ("move", "head", "leave", "stay", "have", "retreat", "buy"):
        return None
    if telling.idiom.move and clause.verb in _OF_AN_IDIOM:
        return _OF_AN_IDIOM[clause.verb]
    return _OF_ANY_GAME.get(clause.verb, totals.state if clause.verb in _OF_AN_IDIOM else None)
