"""Clauses about a fight: who attacks whom, the dice and cards, and who loses what."""

from dataclasses import replace

from logs.formats.text.prose.clauses import DENIED, DONE, EARLIER, MEANT, Clause, is_seat
from logs.formats.text.prose.dice import card_in, faces_in, has_a_score, take_details, throw
from logs.formats.text.prose.english import GERUND
from logs.formats.text.prose.happenings import LOSER, Deed, Fight
from logs.formats.text.prose.telling import Telling


def begin(telling: Telling, attacker: int, defender: int, *, is_sure: bool) -> Fight:
    """Or go on with theirs. A turn has one fight, so a second is the other player's."""
    theirs = [
        each
        for each in telling.happenings[:-60:-1]
        if isinstance(each, Fight) and {attacker, defender} == {*each.seats}
    ]
    fight = theirs[0] if theirs else None
    is_another = (
        fight
        and fight.is_decided
        and (attacker != fight.seat or (telling.spans_rounds and not telling.is_in_this_breath(fight)))
    )
    if fight and not is_another:
        if is_sure and not fight.is_sure and not fight.took_place:
            fight.seat, fight.defender, fight.sentence = attacker, defender, telling.sentence
        fight.is_sure |= is_sure
    else:
        telling.opponents |= {attacker: defender, defender: attacker}
        fight = telling.add(Fight(attacker, telling.sentence, defender, is_sure))
    if (play := telling.deed(attacker, telling.idiom.play)) and play.cells.get("card", "?") in (
        "?",
        *telling.idiom.fight_cards,
    ):
        telling.happenings.remove(play)
        fight.cards[attacker] = play.cells.get("card", "?")
    telling.fight = fight
    return fight


def _likely_opponent(telling: Telling, clause: Clause, seat: int) -> int | None:
    move = telling.deed(seat, telling.idiom.move)
    for place in [*telling.places_in(clause.rest), *([move.cells.get("to")] if move else [])]:
        for other, theirs in telling.places.items():
            if place and theirs == place and other != seat:
                return other
    if fight := telling.fight_of(seat):
        return fight.other(seat)
    guesses = [
        *telling.mentioned_in_this_sentence[::-1],
        telling.opponents.get(seat),
        telling.somebody_else(seat),
        *telling.living * (len(telling.living) == 2),
    ]
    guess = next((other for other in guesses if other != seat and other in telling.living), None)
    if guess is not None and len(telling.living) > 2:
        names = telling.replay.players
        telling.sentence.doubt(f"The fight is taken to be between {names[seat]} and {names[guess]}.")
    return guess


def attack(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if clause.mood in (DENIED, EARLIER) or not seats:
        return
    if (
        clause.find("back")
        and not clause.is_named
        and telling.fight
        and telling.fight.has_its_cost
        and not any(map(is_seat, clause.subject))
    ):
        seats = [telling.fight.defender]
        telling.subjects = seats
    is_sure, seat = clause.mood != MEANT, seats[0]
    targets = [int(tag[1:]) for tag in clause.rest if is_seat(tag) and int(tag[1:]) not in seats]
    if seats[1:] and (targets or all(_has_another_foe(telling, clause, s, seats) for s in seats)):
        for place, one in enumerate(seats):
            own = targets[place : place + 1] or targets[-1:]
            attack(telling, replace(clause, rest=[f"@{target}" for target in own]), [one])
        return
    other = seats[1] if seats[1:] else telling.object_of(clause, seat)
    fight = telling.fight_of(seat) if other is None or seats[1:] else None
    is_theirs = fight and other in (None, *fight.seats)
    if (
        fight
        and is_theirs
        and (clause.is_noun or not fight.is_decided or seat == fight.seat or telling.is_in_this_breath(fight))
    ):
        telling.fight, fight.is_sure = fight, fight.is_sure or is_sure
    elif other is not None or (is_sure and (other := _likely_opponent(telling, clause, seat)) is not None):
        is_reversed = clause.is_passive or (
            bool(seats[1:]) and _has_moved(telling, other) and not _has_moved(telling, seat)
        )
        fight = begin(telling, *((other, seat) if is_reversed else (seat, other)), is_sure=is_sure)
    else:
        return
    fight.is_attacker_a_guess |= clause.subject == ("@he",) and fight.sentence is telling.sentence
    if is_sure:
        fight.place = next(
            (p for p in telling.places_in(clause.rest) if p in telling.lexicon.places), fight.place
        )
        take_details(telling, clause, fight, seat)


def _has_another_foe(telling: Telling, clause: Clause, seat: int, seats: list[int]) -> bool:
    """Then "Ada and Bo fight" is two fights."""
    if fight := telling.fight_of(seat):
        return fight.other(seat) not in seats
    return bool(clause.find("again")) and telling.opponents.get(seat, seat) not in seats


def _has_moved(telling: Telling, seat: int) -> bool:
    return telling.deed(seat, telling.idiom.move) is not None


def roll(telling: Telling, clause: Clause, seats: list[int]) -> bool:
    """Whether the dice were a fight's."""
    fight = telling.fight_of(seats[0]) if seats and clause.is_named else telling.fight
    faces = faces_in(clause)
    is_of_two = clause.find("against") and has_a_score(clause)
    if (
        is_of_two
        and seats
        and not telling.fight_of(seats[0])
        and (other := _likely_opponent(telling, clause, seats[0])) is not None
    ):
        fight = begin(telling, seats[0], other, is_sure=True)
    if not fight or not seats:
        return False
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
            fight.cards.setdefault(seat, card)
    if lower := clause.find("(lower|less|V:bring:base)|higher|better"):
        _lost(telling, fight, clause, seat if lower[1] else fight.other(seat))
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
        fight.is_sure
        or bool(fight.cards)
        or _has_moved(telling, fight.seat)
        or following.verb in ("roll", "")
    )


def tie(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if (fight := telling.fight) and clause.mood == DONE and not fight.is_decided:
        if not fight.throws[-1] and (faces := faces_in(clause)):
            fight.throws[-1] = dict.fromkeys(fight.seats, faces[0])
        if fight.throws[-1] or len(fight.throws) == 1 or clause.find("again"):
            telling.speaks_of(fight).throws.append({})


def fight_for(telling: Telling, clause: Clause, seat: int, *, as_loser: bool) -> Fight | None:
    """The fight in which a seat wins or loses, even if no attack was told."""
    other = telling.object_of(clause, seat)
    latest = [
        each
        for each in telling.happenings[:-60:-1]
        if isinstance(each, Fight) and seat in each.seats and other in each.seats
    ]
    if fight := latest[0] if latest else telling.fight_of(seat) if other is None else None:
        if (
            fight.has_its_cost
            and clause.find("again")
            and not telling.is_in_this_breath(fight)
            and not telling.spans_rounds
        ):
            return begin(telling, fight.defender, fight.seat, is_sure=True)
        if fight.has_its_cost and clause.find("again") and not telling.is_in_this_breath(fight):
            return begin(telling, fight.seat, fight.defender, is_sure=True)
        return telling.speaks_of(fight)
    if other is None:
        movers = (each.seat for each in telling.happenings[:-4:-1] if isinstance(each, Deed))
        other = next(
            (mover for mover in movers if mover != seat and _may_have_come_for(telling, mover, seat)), None
        )
        is_of_a_fight = (
            clause.verb in ("win", "beat")
            or (clause.verb == "lose" and clause.form == GERUND)
            or clause.find(f"again|damage|{telling.life}")
            or _has_moved(telling, seat)
        )
        other = (
            _likely_opponent(telling, clause, seat)
            if other is None
            and is_of_a_fight
            and not (clause.verb == "win" and not clause.rest and not _has_moved(telling, seat))
            else other
        )
        if other is None:
            return None
    is_attacked = _may_have_come_for(telling, other, seat) and not _has_moved(telling, seat)
    if as_loser and not is_attacked and not _has_moved(telling, seat):
        telling.sentence.doubt(f"{telling.replay.players[seat]} is taken to be the attacker.")
    return begin(telling, *((other, seat) if is_attacked else (seat, other)), is_sure=True)


def _may_have_come_for(telling: Telling, mover: int, seat: int) -> bool:
    move = telling.deed(mover, telling.idiom.move)
    return bool(
        move and move.cells.get("to") in (None, telling.places.get(seat)) and not telling.fight_of(mover)
    )


def _lost(telling: Telling, fight: Fight, clause: Clause, loser: int) -> int:
    """Gives the loser. A pronoun yields to what is known."""
    is_sure = (
        clause.is_named
        or telling.by_gender(clause) is not None
        or (
            clause.verb in ("win", "beat", "lose", "kill", "push")
            and any(map(is_seat, clause.subject))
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
    is_reversed = fight.by_the_dice == seat and not has_lost
    if (
        is_reversed
        and seat == fight.defender
        and clause.verb in ("win", "beat")
        and (fight.lives or fight.damage)
    ):
        fight = begin(telling, seat, fight.seat, is_sure=True)  # the loser's own turn
    loser = _lost(telling, fight, clause, seat if has_lost else fight.other(seat))
    if clause.verb in ("win", "beat", "lose") and not clause.find(r"from #\d+ to"):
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


def whatever_the_verb(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """Doing anything to another player may begin a fight, and a score is its dice."""
    if len(seats) != 1 or clause.is_aside or clause.mood in (DENIED, EARLIER):
        return
    if not (fight := telling.fight_of(seats[0])):
        named = clause.find(r"(?:with|on|at|against) @(\d+)(?! 's)")
        wanted = (
            telling.places_in(clause.rest) if clause.verb in ("gain", "get") or clause.find("back") else []
        )
        others = (
            [int(named[1])] if named else [seat for seat, place in telling.places.items() if place in wanted]
        )
        if others and others[0] != seats[0] and not clause.find("from|not"):
            fight = begin(telling, seats[0], others[0], is_sure=False)
    if (
        fight
        and not fight.throws[-1]
        and not fight.has_its_cost
        and clause.find("against")
        and has_a_score(clause)
    ):
        take_details(telling, clause, fight, seats[0], fight.loser)
