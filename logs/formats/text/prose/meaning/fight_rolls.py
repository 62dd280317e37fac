"""Clauses about rolling, where the dice are a fight's."""

from logs.formats.text.prose.grammar.clauses import DONE, Clause
from logs.formats.text.prose.meaning.dice import card_in, faces_in, has_a_score, hold, take_details, throw
from logs.formats.text.prose.meaning.fights import begin, has_moved, likely_opponent
from logs.formats.text.prose.meaning.happenings import Fight
from logs.formats.text.prose.meaning.outcomes import lost
from logs.formats.text.prose.meaning.telling import Telling


def roll(telling: Telling, clause: Clause, seats: list[int]) -> bool:
    """Whether the dice were a fight's."""
    fight = telling.fight_of(seats[0]) if seats and clause.is_named else telling.fight
    faces = faces_in(clause)
    is_of_two = clause.find("against") and has_a_score(clause)
    if (
        is_of_two
        and seats
        and not telling.fight_of(seats[0])
        and (other := likely_opponent(telling, clause, seats[0])) is not None
    ):
        fight = begin(telling, seats[0], other, is_sure=True)
    if not fight or not seats:
        return False
    if (
        len(faces) == 1
        and not fight.has_its_cost
        and (fight.outright is not None or clause.find("for damage"))
    ):
        if fight.outright is None:
            telling.speaks_of(fight).damage = faces[0]
        else:
            throw(telling, fight, fight.outright, faces[0])
        telling.topic = telling.idiom.life, seats[0] if fight.beaten is None else fight.beaten
        return True
    if not clause.is_named and len(seats) < 2 and not has_a_score(clause) and seats[0] in fight.seats:
        if faces[1:] or ("@they" in clause.subject and (clause.find("each|same") or not fight.throws[-1])):
            seats = [*fight.seats]
        elif clause.subject == ("@he",) and [*fight.throws[-1]] == seats and fight.is_sure:
            seats = [fight.other(seats[0])]  # "he rolls a 1 and she a 4"
    if not {*seats} <= {*fight.seats} or not _is_for_the_fight(telling, clause, fight, seats[0]):
        return False
    seat = seats[0]
    if len(seats) == 2:
        for one, face in zip(seats, faces[:2] if faces[1:] else faces * 2, strict=False):
            throw(telling, fight, one, face)
        if not faces and clause.find("same"):
            tie(telling, clause, seats)
    elif has_a_score(clause):
        take_details(telling, clause, fight, seat)
    elif faces:
        throw(telling, fight, seat, faces[0])
        if card := card_in(telling, clause):
            hold(telling, fight, seat, card)
    if lower := clause.find("(lower|less|V:bring:base)|higher|better"):
        lost(telling, fight, clause, seat if lower[1] else fight.other(seat))
        if by := telling.speaks_of(fight) and clause.find(r"by #(\d+)"):
            fight.damage = int(by[1])
    return True


def _is_for_the_fight(telling: Telling, clause: Clause, fight: Fight, seat: int) -> bool:
    following, dice = telling.following, fight.throws[-1]
    if (
        clause.is_aside
        or has_a_score(clause)
        or (len(dice) == 1 and seat not in dice and telling.is_in_this_breath(fight))
    ):
        return True
    leads_to_a_move = (
        following.verb in ("move", "head") and following.subject == clause.subject and not following.is_named
    )
    if leads_to_a_move and not following.find("back|away|off"):
        return False
    if fight.is_decided:
        has_moved_on = any(each.seat not in fight.seats for each in telling.since(fight)) or (
            fight.has_its_cost and not telling.is_in_this_breath(fight) and following.verb != "roll"
        )
        return len(dice) < 2 and not has_moved_on
    return (
        fight.is_sure or bool(fight.cards) or has_moved(telling, fight.seat) or following.verb in ("roll", "")
    )


def tie(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if (fight := telling.fight) and clause.mood == DONE and not fight.is_decided:
        if not fight.throws[-1] and (faces := faces_in(clause)):
            fight.throws[-1] = dict.fromkeys(fight.seats, faces[0])
        if fight.throws[-1] or len(fight.throws) == 1 or clause.find("again"):
            telling.speaks_of(fight).throws.append({})
