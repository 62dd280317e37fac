"""A passage's sentences as happenings. Each verb goes to the reader for what it means there."""

import re
from collections.abc import Callable
from dataclasses import replace

from engine.words import listing
from logs.formats.text.prose import amounts, fight_rolls, fights, moves, outcomes
from logs.formats.text.prose.clauses import DONE, EARLIER, Clause, is_seat, seats_in
from logs.formats.text.prose.english import GERUND
from logs.formats.text.prose.happenings import Count, Deed, Fight
from logs.formats.text.prose.numbers import amounts_in
from logs.formats.text.prose.outline import Sentence
from logs.formats.text.prose.senses import as_meant
from logs.formats.text.prose.tagging import SLIP
from logs.formats.text.prose.telling import Telling, full_life

Reader = Callable[[Telling, Clause, list[int]], None]
Parsed = list[tuple[Sentence, list[Clause]]]
_OWN_DEEDS = ("move", "head", "leave", "stay", "fight", "gain", "get", "claim", "heal", "buy", "roll")


def read_passage(telling: Telling, parsed: Parsed, following: Parsed) -> None:
    """`following` is the next passage."""
    _mend_slips(telling, parsed)
    for telling.sentence, clauses in parsed:
        telling.previous, telling.mentioned_in_this_sentence = Clause(), []
        is_own_turn = False
        for at, clause in enumerate(clauses):
            telling.ahead = clauses[at + 1 : at + 7]
            telling.following = telling.ahead[0] if telling.ahead else Clause(verb="none")
            telling.mentioned += clause.named_before
            telling.round_told = clause.round
            if 0 < clause.round < telling.sentence.round:
                clause = replace(clause, mood=EARLIER)
            if clause.find("same (?:amount|margin)") and (damage := telling.last_damage):
                rest = re.sub("same (?:amount|margin)", f"#{damage} damage", clause.text).split()
                clause = replace(clause, rest=rest, mood=DONE if clause.mood == EARLIER else clause.mood)
            clause = as_meant(telling, clause)
            seats = telling.seats_of(clause)
            is_own_turn = is_own_turn or bool(clause.find("own_turn"))
            if is_own_turn and clause.subject and (fight := telling.fight) and seats == [fight.defender]:
                fight.is_over = fight.has_its_cost
            if (
                telling.idiom.fight
                and clause.named_before
                and seats
                and not telling.fight_of(seats[0])
                and clause.named_before[-1] != seats[0]
            ):
                fights.begin(
                    telling, seats[0], clause.named_before[-1], is_sure=False
                )  # "sneaks up on Bo and ..."
            reader = _reader_for(telling, clause, seats)
            if reader:
                reader(telling, clause, seats)
            if telling.idiom.fight:
                fights.whatever_the_verb(telling, clause, seats)
                moves.name_the_card(telling, clause)
            if clause.verb in ("move", "head", "retreat", "stay") and telling.idiom.move:
                moves.turn_to_the_mover(telling, seats)
                amounts.aside_from_the_deed(telling, clause, seats)
            telling.note_mentions(clause)
            if clause.subject and not telling.subjects and clause.subject[0] in ("@he", "@they"):
                telling.subjects = seats
            if clause.verb in _OWN_DEEDS and clause.mood == DONE:
                telling.last_deed = clause
            telling.previous = clause if clause.verb not in ("", "bracket") else telling.previous
    _take_back_arrivals(telling, following)
    _heed_who_heals(telling, [*parsed, *following])


def _heed_who_heals(telling: Telling, parsed: Parsed) -> None:
    """Where only a pronoun tells who lost, it is the one who has no other wound to tend afterwards."""
    life, healers = telling.idiom.life, set[int]()
    fought = [each for each in telling.happenings if isinstance(each, Fight) and each.took_place]
    doubtful = {each.sentence: each for each in fought if each.is_loser_a_guess and each.by_the_dice is None}
    for sentence, clauses in reversed(parsed):
        if (fight := doubtful.get(sentence)) and fight.loser is not None and fight.loser not in healers:
            other = fight.other(fight.loser)
            is_unhurt = telling.value_of(other, life) == full_life(telling.replay, other)
            if other in healers and is_unhurt and sum(other in each.seats for each in fought) == 1:
                fight.loser = other
        for clause in clauses:
            if clause.verb == "fight":
                healers -= {
                    int(tag[1:])
                    for tag in (*clause.subject, *clause.rest)
                    if is_seat(tag) and sentence.round > telling.sentence.round
                }
            elif clause.is_named and (
                clause.verb == "heal" or telling.idiom.stations.get(life) in telling.places_in(clause.rest)
            ):
                healers |= {*seats_in(clause.subject)}


def doers_in(parsed: Parsed) -> list[int]:
    return [
        seat
        for _, clauses in parsed
        for clause in clauses
        if clause.is_named and clause.verb in _OWN_DEEDS and clause.mood == DONE and not clause.is_aside
        for seat in seats_in(clause.subject)
    ]


def _take_back_arrivals(telling: Telling, following: Parsed) -> None:
    """Whoever reaches a place in the next round, and gained nothing from it in this, was only on the way."""
    clauses = [clause for _, own in following for clause in own]
    for at, clause in enumerate(clauses):
        is_an_arrival = (
            clause.verb in ("move", "get")
            and clause.mood == DONE
            and clause.begins(r"(?:to |at |on )?(?:T:\d+ (?:at |on )?)?[PS]:\d+")
        )
        if not is_an_arrival or (clause.verb == "get" and clause.rest[0] != "to"):
            continue
        for tag in filter(is_seat, clause.subject):
            move = telling.deed(seat := int(tag[1:]), telling.idiom.move)
            is_disturbed = telling.fight_of(seat) or any(tag in earlier.rest for earlier in clauses[:at])
            has_gained = any(
                count.is_change
                for count in telling.recent(Count, seat)
                if move and count in telling.since(move)
            )
            if (
                move
                and move.cells.get("to") in telling.places_in(clause.rest)
                and not (is_disturbed or has_gained)
            ):
                del move.cells["to"]
                move.sentence.doubt("The next round has the arrival, so this is taken as setting out.")


def _mend_slips(telling: Telling, parsed: Parsed) -> None:
    """A player who isn't there, or is out, stands for the only one whose turn isn't told."""
    doers = [
        (sentence, clause)
        for sentence, clauses in parsed
        for clause in clauses
        if clause.is_named or SLIP in clause.subject
    ]
    absent = {
        SLIP,
        *(f"@{seat}" for seat in range(len(telling.replay.players)) if seat not in telling.living),
    }
    told = {
        int(tag[1:])
        for _, clause in doers
        for tag in clause.subject
        if is_seat(tag) and clause.verb in _OWN_DEEDS
    }
    meant: dict[str, str] = {}
    for at, (sentence, clause) in enumerate(doers):
        for slip in absent.intersection(clause.subject) - meant.keys():
            if slip != SLIP and (clause.verb not in _OWN_DEEDS or clause.mood != DONE or clause.find("out")):
                continue
            free = [seat for seat in telling.living if seat not in told]
            before = [
                int(tag[1:])
                for _, c in doers[max(0, at - 9) : at]
                for tag in c.subject
                if is_seat(tag) and c.verb in _OWN_DEEDS
            ]
            later = [seat for seat in free if seat > max(before, default=-1)] if free[1:] else free
            who = (
                "There is no such player"
                if slip == SLIP
                else f"{telling.replay.players[int(slip[1:])]} is out"
            )
            if later:
                meant[slip] = f"@{later[0]}"
                told.add(later[0])
                sentence.doubt(
                    f"{who}, so this is read as {telling.replay.players[later[0]]}, whose turn isn't told."
                )
            else:
                meant[slip] = SLIP
                sentence.doubt(
                    f"{who}. Write {listing((telling.replay.players[s] for s in telling.living), 'or')}."
                )
    for _, clauses in parsed if meant else ():
        for clause in clauses:
            if meant.keys() & {*clause.subject}:
                clause.is_named |= SLIP in clause.subject
                clause.subject = tuple(meant.get(tag, tag) for tag in clause.subject)


def _brings(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """ "Leaving him with 4", "bringing her total to 7"."""
    named = seats_in(clause.rest[:1])
    topic, fight = [telling.topic[1]] if telling.topic else seats, telling.fight
    if fight and not fight.is_decided and clause.begins("@him|@them") and seats[:1] == [fight.seat]:
        topic = [fight.defender]
    amounts.state(
        telling, replace(clause, verb="total", is_named=bool(named), is_aside=False), named or topic
    )


def _heals(telling: Telling, clause: Clause, seats: list[int]) -> None:
    money, previous = telling.money, telling.previous
    is_paid = clause.find(f"(?:with|for) (?:@his 's )?(?:#\\d+ )?{money}") or (
        previous.verb == "spend" and previous.subject == clause.subject and not previous.begins("measure")
    )
    if clause.mood == DONE and is_paid and telling.idiom.heal:
        moves.heal(telling, seats, clause, previous)
    elif clause.find(r"card|C:\d+"):
        moves.play(telling, clause, seats)
    cut = clause.text.partition(" with ")[0].partition(" for ")[0] if is_paid else clause.text
    amounts.gain(telling, replace(clause, rest=cut.split()), seats)


def _spends(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if not telling.idiom.buy:
        return amounts.loss(telling, clause, seats)
    bought = replace(
        clause,
        verb="buy",
        rest=clause.text.replace(" on ", " for ").replace(" to ", " for ").partition(" for ")[2].split(),
    )
    following, healed = telling.following, clause.find(r"(?:back|up) (?:up )?to (#\d+|full)")
    if bought.find(r"card|C:\d+"):
        moves.buy(telling, bought, seats)
    elif clause.mood == DONE and healed:
        moves.heal(telling, seats, clause)
        amounts.state(telling, replace(clause, verb="total", rest=["to", healed[1], telling.life]), seats)
    elif clause.mood == DONE and (
        bought.find(rf"V:heal:\S+|{telling.life}")
        or clause.find(rf"\+\d+ {telling.life}")
        or (following.verb not in ("heal", "buy", "gain", "get") and following.find(r"to #\d+|full"))
        or (following.verb not in ("heal", "buy") and _only_pays_for_health(telling, clause))
        or (following.verb == "get" and following.begins(r"(?:back|up) (?:up )?to (?:#\d+|full)"))
    ):
        moves.heal(telling, seats, clause)
    elif clause.find("measure") and telling.following.form != GERUND:
        moves.stay(telling, clause, seats)


def _plays(telling: Telling, clause: Clause, seats: list[int]) -> None:
    moves.play(telling, clause, seats)
    if healed := clause.find(rf"for (#\d+ {telling.life})"):
        amounts.gain(telling, replace(clause, verb="heal", rest=healed[1].split()), seats)


def _only_pays_for_health(telling: Telling, clause: Clause) -> bool:
    paid, idiom = clause.find(rf"#(\d+) {telling.money}"), telling.idiom
    if not (paid and idiom.heal_price and idiom.card_price):
        return False
    return int(paid[1]) % idiom.heal_price == 0 < int(paid[1]) % idiom.card_price


def _the_fallen(telling: Telling, killer: int, likely: int, *, is_impersonal: bool) -> int:
    """Of "kills him": the fight's loser, or else one who never plays again."""
    fight = telling.fight
    if fight and killer in fight.seats:
        return killer if fight.beaten == killer and is_impersonal else likely
    others = [seat for seat in (likely, *telling.living) if seat != killer and not telling.plays_on(seat)]
    return min(others, key=lambda seat: telling.value_of(seat, telling.idiom.life), default=likely)


def _kills(telling: Telling, clause: Clause, seats: list[int]) -> None:
    other = telling.object_of(clause, seats[0]) if seats and not clause.is_passive else None
    if other is not None and not any(map(is_seat, clause.rest)):
        other = _the_fallen(telling, seats[0], other, is_impersonal=clause.is_impersonal)
        seats = [telling.fight.other(other)] if telling.fight and other == seats[0] else seats
        clause = replace(clause, rest=[f"@{other}", *clause.rest])
    if other is not None and clause.mood == DONE:
        outcomes.outcome(telling, clause, seats[0], has_lost=False)
    elif other is not None:
        fights.attack(telling, replace(clause, verb="fight"), seats)
    if other is not None or (clause.is_passive and not clause.is_impersonal):
        amounts.falls(
            telling,
            replace(clause, rest=[] if other is not None else clause.rest),
            seats if other is None else [other],
        )
    else:
        amounts.state(telling, clause, seats)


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
    "": amounts.state,
    "have": amounts.state,
    "total": amounts.bracket,
    "bracket": amounts.bracket,
    "bring": _brings,
    "gain": amounts.gain,
    "heal": _heals,
    "lose": amounts.loss,
    "drop": amounts.loss,
    "spend": _spends,
    "win": amounts.wins,
    "roll": _throws_for_a_deed,
}
_OF_AN_IDIOM: dict[str, Reader] = {
    **dict.fromkeys(("move", "head", "leave", "retreat"), moves.move),
    "roll": moves.roll,
    "push": moves.push,
    "stay": moves.stay,
    "buy": moves.buy,
    "play": _plays,
    "fight": _attacks,
    "beat": amounts.wins,
    "defend": amounts.wins,
    "deal": _deals,
    "tie": fight_rolls.tie,
    "die": amounts.falls,
    "kill": _kills,
}


def _reader_for(telling: Telling, clause: Clause, seats: list[int]) -> Reader | None:
    if clause.verb.startswith("A:"):
        moves.act(telling, clause, seats, telling.lexicon.actions[int(clause.verb[2:])])
        totals = clause.text.partition(" to ")[2].split() if clause.find(r"to (?:T:\d+ )?#\d+") else []
        amounts.state(telling, replace(clause, rest=["to", *totals]), seats)
        return None
    if clause.is_impersonal and clause.verb in ("move", "head", "leave", "stay", "have", "retreat", "buy"):
        return None
    if telling.idiom.move and clause.verb in _OF_AN_IDIOM:
        return _OF_AN_IDIOM[clause.verb]
    return _OF_ANY_GAME.get(clause.verb, amounts.state if clause.verb in _OF_AN_IDIOM else None)
