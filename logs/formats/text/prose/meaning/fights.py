"""Clauses about who attacks whom."""

from dataclasses import replace

from logs.formats.text.prose.grammar.clauses import DENIED, DONE, EARLIER, MEANT, Clause, is_seat, seats_in
from logs.formats.text.prose.meaning import pronouns
from logs.formats.text.prose.meaning.dice import card_in, has_a_score, hold, take_details
from logs.formats.text.prose.meaning.happenings import Fight
from logs.formats.text.prose.meaning.telling import Telling


def begin(telling: Telling, attacker: int, defender: int, *, is_sure: bool) -> Fight:
    """Or go on with theirs. A turn has one fight, so a second is the other player's."""
    theirs = [
        each for each in telling.latest if isinstance(each, Fight) and {attacker, defender} == {*each.seats}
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
        telling.background.opponents |= {attacker: defender, defender: attacker}
        fight = telling.add(Fight(attacker, telling.sentence, defender, is_sure))
    if (play := telling.deed(attacker, telling.idiom.play)) and play.cells.get("card", "?") in (
        "?",
        *telling.idiom.fight_cards,
    ):
        telling.happenings.remove(play)
        hold(telling, fight, attacker, play.cells.get("card", "?"))
    telling.fight = fight
    return fight


def likely_opponent(telling: Telling, clause: Clause, seat: int) -> int | None:
    if (named := clause.find(r"(?:on|against) @(\d+)(?! 's)")) and int(named[1]) != seat:
        return int(named[1])
    move = telling.deed(seat, telling.idiom.move)
    for place in [*telling.places_in(clause.rest), *([move.cells.get("to")] if move else [])]:
        for other, theirs in telling.places.items():
            if place and theirs == place and other != seat:
                return other
    if fight := telling.fight_of(seat):
        return fight.other(seat)
    guesses = [
        *telling.mentioned_in_this_sentence[::-1],
        *pronouns.hurt_ahead(telling) * (len(clause.subject) < 2),
        telling.background.opponents.get(seat) if clause.find("again|back") else None,
        telling.fight.defender if telling.fight and telling.fight.is_sure else None,
        telling.background.opponents.get(seat),
        pronouns.somebody_else(telling, seat),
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
    targets = [target for target in seats_in(clause.rest) if target not in seats]
    if seats[1:] and (targets or all(_has_another_foe(telling, clause, s, seats) for s in seats)):
        for place, one in enumerate(seats):
            own = targets[place : place + 1] or targets[-1:]
            attack(telling, replace(clause, rest=[f"@{target}" for target in own]), [one])
        return
    other = seats[1] if seats[1:] else pronouns.object_of(telling, clause, seat)
    fight = telling.fight_of(seat) if other is None or seats[1:] else None
    is_theirs = fight and other in (None, *fight.seats)
    if (
        fight
        and is_theirs
        and not fight.is_over
        and (clause.is_noun or not fight.is_decided or seat == fight.seat or telling.is_in_this_breath(fight))
    ):
        telling.fight, fight.is_sure = fight, fight.is_sure or is_sure
    elif other is not None or (is_sure and (other := likely_opponent(telling, clause, seat)) is not None):
        is_reversed = clause.is_passive or (
            bool(seats[1:]) and has_moved(telling, other) and not has_moved(telling, seat)
        )
        fight = begin(telling, *((other, seat) if is_reversed else (seat, other)), is_sure=is_sure)
    else:
        return
    if clause.object_gender and other is not None:
        telling.genders.setdefault(other, clause.object_gender)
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
    return bool(clause.find("again")) and telling.background.opponents.get(seat, seat) not in seats


def has_moved(telling: Telling, seat: int) -> bool:
    return telling.deed(seat, telling.idiom.move) is not None


def whatever_the_verb(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """Doing anything to another player may begin a fight, and a score is its dice."""
    fight, margin = telling.fight, clause.find(r"by #(\d+)")
    if fight and margin and fight.beaten is not None and not fight.has_its_cost and clause.mood == DONE:
        telling.speaks_of(fight).damage = int(margin[1])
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
    is_armed = clause.find(r"with (?:@\S+ 's )?C:\d+") and telling.wins_outright(card_in(telling, clause))
    is_scored = clause.find(r"#[1-8] against (?:@\S+ 's )?#[1-8](?! T:)")
    if not fight and clause.mood == DONE and (is_armed or is_scored):
        other = likely_opponent(telling, clause, seats[0])
        fight = None if other is None else begin(telling, seats[0], other, is_sure=True)
    if not fight or fight.has_its_cost or (clause.mood == MEANT and not is_scored):
        return
    if (
        not fight.throws[-1]
        and has_a_score(clause)
        and (
            (fight.is_sure and not clause.find("which|from"))
            or clause.find("against")
            or telling.is_in_this_breath(fight)
        )
    ):
        take_details(telling, clause, fight, seats[0], fight.loser)
    elif fight.is_sure and clause.verb not in ("buy", "play") and (card := card_in(telling, clause)):
        is_news = fight.outright is None or (clause.is_named and seats[0] != fight.outright)
        if telling.wins_outright(card) and is_news and fight is telling.fight:
            take_details(telling, clause, telling.speaks_of(fight), seats[0])
