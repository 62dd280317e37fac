"""Clauses about who wins or loses a fight, and what they have left."""

from logs.formats.text.prose.grammar.clauses import Clause, is_seat
from logs.formats.text.prose.grammar.english import GERUND
from logs.formats.text.prose.meaning import pronouns
from logs.formats.text.prose.meaning.dice import take_details
from logs.formats.text.prose.meaning.fights import begin, has_moved, likely_opponent
from logs.formats.text.prose.meaning.happenings import LOSER, Deed, Fight
from logs.formats.text.prose.meaning.telling import Telling


def fight_for(telling: Telling, clause: Clause, seat: int, *, as_loser: bool) -> Fight | None:
    """The fight in which a seat wins or loses, even if no attack was told."""
    other = pronouns.object_of(telling, clause, seat)
    latest = [
        each
        for each in telling.latest
        if isinstance(each, Fight) and seat in each.seats and other in each.seats
    ]
    if fight := latest[0] if latest else telling.fight_of(seat) if other is None else None:
        mover = next((each for each in telling.since(fight) if each.seat not in fight.seats), None)
        if mover and fight.has_its_cost and mover.sentence is telling.sentence and as_loser and other is None:
            return begin(telling, mover.seat, seat, is_sure=True)  # "Cy follows, and she loses two more"
        told = clause.begins(r"#(\d+)") if as_loser and seat == fight.defender and clause.is_named else None
        is_over = fight.is_over or (told and fight.damage not in (None, int(told[1])))
        if (
            is_over
            and clause.verb in ("win", "beat", "lose", "deal")
            and not telling.is_in_this_breath(fight)
        ):
            return begin(telling, fight.defender, fight.seat, is_sure=True)
        if fight.has_its_cost and clause.find("again") and not telling.is_in_this_breath(fight):
            # Within one round, the second fight is the other player's.
            return begin(telling, *(fight.seats if telling.spans_rounds else fight.seats[::-1]), is_sure=True)
        return telling.speaks_of(fight)
    if other is None:
        movers = (each.seat for each in telling.happenings[:-4:-1] if isinstance(each, Deed))
        other = next(
            (mover for mover in movers if mover != seat and _may_have_come_for(telling, mover, seat)), None
        )
        is_of_a_fight = (
            clause.verb in ("win", "beat", "defend")
            or (clause.verb == "lose" and clause.form == GERUND)
            or clause.find(f"again|damage|{telling.life}")
            or has_moved(telling, seat)
        )
        other = (
            likely_opponent(telling, clause, seat)
            if other is None
            and is_of_a_fight
            and not (clause.verb == "win" and not clause.rest and not has_moved(telling, seat))
            else other
        )
        if other is None:
            return None
    is_attacked = _may_have_come_for(telling, other, seat) and not has_moved(telling, seat)
    if as_loser and not is_attacked and not has_moved(telling, seat):
        telling.sentence.doubt(f"{telling.replay.players[seat]} is taken to be the attacker.")
    return begin(telling, *((other, seat) if is_attacked else (seat, other)), is_sure=True)


def _may_have_come_for(telling: Telling, mover: int, seat: int) -> bool:
    move = telling.deed(mover, telling.idiom.move)
    return bool(
        move and move.cells.get("to") in (None, telling.places.get(seat)) and not telling.fight_of(mover)
    )


def lost(telling: Telling, fight: Fight, clause: Clause, loser: int) -> int:
    """Gives the loser. A pronoun yields to what is known."""
    is_sure = clause.verb != "defend" and (  # one may defend, and lose
        clause.is_named
        or pronouns.by_gender(telling, clause) is not None
        or clause.subject in (("@attacker",), ("@defender",))
        or (
            clause.verb in ("win", "beat", "lose", "kill", "push")
            and (
                any(map(is_seat, clause.subject)) or (not clause.joint and fight.sentence is telling.sentence)
            )
            and not clause.is_impersonal
        )
    )
    if fight.beaten is None or (is_sure and (fight.is_loser_a_guess or fight.loser is None)):
        fight.loser, fight.is_loser_a_guess = loser, not is_sure
    fight.is_sure = True
    beaten = loser if fight.beaten is None else fight.beaten
    telling.topic = telling.idiom.life, beaten
    return beaten


def outcome(telling: Telling, clause: Clause, seat: int, *, has_lost: bool) -> Fight | None:
    """Of "wins", "beats", "loses" and the like."""
    if not (fight := fight_for(telling, clause, seat, as_loser=has_lost)):
        return None
    is_settled = fight.by_the_dice is not None or not fight.is_loser_a_guess
    is_reversed = fight.beaten == seat and is_settled and not has_lost
    if (
        is_reversed
        and seat == fight.defender
        and clause.verb in ("win", "beat")
        and (fight.lives or fight.damage)
    ):
        fight = begin(telling, seat, fight.seat, is_sure=True)  # the loser's own turn
    loser = lost(telling, fight, clause, seat if has_lost else fight.other(seat))
    if clause.verb in ("win", "beat", "lose", "defend", "kill") and not clause.find(r"from #\d+ to"):
        take_details(telling, clause, fight, seat, loser)
        telling.topic = telling.idiom.life, loser
    if match := clause.find(r"by #(\d+)"):
        fight.damage = int(match[1])
    return fight


def left_with(telling: Telling, fight: Fight, seat: int, life: int, *, is_sure: bool) -> None:
    if not is_sure and fight.beaten is None:
        fight.loser, fight.is_loser_a_guess = seat, True
    if 0 not in telling.speaks_of(fight).lives.values() or (is_sure and seat != fight.beaten):
        fight.lives[seat if is_sure else LOSER] = life
    telling.topic = telling.idiom.life, seat
