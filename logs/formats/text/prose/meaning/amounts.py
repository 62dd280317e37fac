"""Clauses about gains and losses, and the brackets that follow them."""

from dataclasses import replace

from logs.formats.text.prose.grammar.clauses import DENIED, DONE, EARLIER, MEANT, Clause, is_seat
from logs.formats.text.prose.meaning import dice, fights, moves, outcomes, pronouns
from logs.formats.text.prose.meaning.happenings import Count, Fight, Verdict
from logs.formats.text.prose.meaning.numbers import Amount, amounts_in, share_of
from logs.formats.text.prose.meaning.telling import DIE, Telling, full_life
from logs.formats.text.prose.meaning.totals import changes, state


def bracket(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """A total that names nobody is of whoever, and whatever, was last spoken of."""
    fight, topic = telling.fight, telling.topic
    is_bare = not clause.find(r"T:\d+|left|->|→")
    if fight and not fight.damage and dice.score_in_brackets(telling, clause, fight, seats):
        return None
    if (
        topic
        and topic[0] == DIE
        and is_bare
        and not (fight and fight.by_the_dice is not None and clause.verb != "bracket")
    ):
        return None
    if fight and clause.begins(rf"-\d+ {telling.life}") and fight.beaten is not None:
        return loss(telling, Clause(verb="lose", rest=clause.rest), [fight.beaten])
    if clause.begins(rf"-\d+ {telling.money}") and seats:  # "(-2 beads, +2 health)"
        if healed := clause.find(rf"\+(\d+) {telling.life}"):
            changes(telling, clause, seats[0], [Amount(telling.idiom.life, int(healed[1]), False)], 1)
        return None
    if clause.find(r"[+-]\d+ (?:to|on)|card") or (
        telling.previous.verb == "play" and clause.find(r"[+-]\d+") and is_bare
    ):
        return None
    if (
        (match := clause.begins(r"([+-]\d+)"))
        and seats
        and not clause.find("card|to|on")
        and not telling.previous.find(r"card|C:\d+")
        and telling.previous.verb != "play"
    ):
        change = Clause(clause.subject, verb="gain" if int(match[1]) > 0 else "lose", rest=clause.rest)
        return (gain if int(match[1]) > 0 else loss)(telling, change, seats)
    if telling.places_in(clause.rest) and telling.previous.verb in ("move", "retreat", "stay") and seats:
        doer = moves.stay if telling.previous.verb == "stay" else moves.move
        doer(
            telling,
            Clause(clause.subject, verb=telling.previous.verb, mood=telling.previous.mood, rest=clause.rest),
            seats,
        )
    if clause.is_named or len(seats) > 1:
        state(telling, clause, seats)
    elif topic and topic[0] != DIE and (topic[1] in seats or _fought_with(telling, topic[1], seats)):
        state(telling, clause, [topic[1]])
    elif (
        not is_bare
        or clause.verb == "total"
        or telling.previous.find("tile")
        or clause.find("back|down|up")
        or (fight and fight.is_decided)
    ):
        state(telling, clause, seats)


def _fought_with(telling: Telling, seat: int, others: list[int]) -> bool:
    fight = telling.fight_of(seat)
    return fight is not None and (not others or fight.other(seat) in others)


def loss(telling: Telling, clause: Clause, seats: list[int], *, is_dealt: bool = False) -> None:
    """`is_dealt` if the subject is the one who causes it."""
    idiom, amounts = telling.idiom, amounts_in(telling, clause)
    if clause.mood != DONE or not seats or (clause.verb == "lose" and clause.begins("game")):
        return
    amounts = [each for each in amounts if not (each.track and each.track == idiom.prize and each.is_total)]
    if clause.verb == "drop" and not amounts:
        return
    is_no_news = idiom.life and amounts[:1] == [(idiom.life, telling.value_of(seats[0], idiom.life), True)]
    if is_no_news and not telling.fight_of(seats[0]):  # "Ada, down to 4 health, attacks"
        return
    if clause.is_impersonal and telling.fight and telling.fight.is_sure and not amounts:  # "it backfired"
        clause, seats = replace(clause, is_named=True), [telling.fight.seat]
    if clause.find("damage @(?:him|her)") and not is_dealt:  # "takes 2 damage himself"
        clause = replace(clause, is_named=True)
    for place, seat in enumerate(seats):
        amounts = share_of(amounts_in(telling, clause), place, len(seats))
        tracks = {amount.track for amount in amounts} - {""}
        if idiom.fight and (not tracks or idiom.life in tracks):
            if (
                not amounts
                and clause.begins(r"(?:@his 's )?(?!T:\d+ to)(?:progress|count|tile|chance)")
                and not telling.fight_of(seat)
            ):
                continue
            if fight := outcomes.outcome(telling, clause, seat, has_lost=not is_dealt):
                _charge(telling, clause, fight, seat, amounts)
                continue
        victim = pronouns.object_of(telling, clause, seat) if is_dealt else seat
        if victim is not None:
            changes(telling, clause, victim, amounts, -1)


def _charge(telling: Telling, clause: Clause, fight: Fight, seat: int, amounts: list[Amount]) -> None:
    """What a fight cost its loser."""
    life = telling.idiom.life
    for amount in amounts:
        if amount.track in ("", life) and amount.is_total:
            loser = seat if fight.beaten is None else fight.beaten
            outcomes.left_with(telling, fight, loser, amount.number, is_sure=False)
        elif amount.track in ("", life):
            fight.damage = amount.number
    if clause.begins(f"half (?:of )?(?:@his 's )?{telling.life}") and telling.value_of(seat, life) % 2 == 0:
        fight.damage = int(telling.value_of(seat, life)) // 2
    if clause.find(f"(?:all|rest|last|left) (?:of )?(?:@his 's )?(?:left )?{telling.life}"):
        outcomes.left_with(telling, fight, seat, 0, is_sure=False)
    telling.topic = life, seat if fight.beaten is None else fight.beaten


def gain(telling: Telling, clause: Clause, seats: list[int]) -> None:
    idiom, lexicon = telling.idiom, telling.lexicon
    if clause.mood != DONE or (clause.is_aside and not telling.fight) or not seats:
        if (
            clause.mood == MEANT
            and telling.previous.verb in ("move", "leave")
            and clause.find(r"(?:at|on|in) P:\d+")
            and not telling.previous.find(r"toward|[PS]:\d+|@\S+")
        ):
            moves.move(telling, Clause(verb="move", rest=clause.rest), seats)
        if (
            clause.mood not in (DONE, DENIED, EARLIER)
            and seats
            and idiom.fight
            and (any(map(is_seat, clause.rest)) or (clause.find("back") and telling.fight_of(seats[0])))
        ):
            fights.attack(telling, Clause(verb="fight", mood=MEANT, rest=[*clause.rest, "@him"]), seats)
        return
    fight = telling.fight
    if (
        fight
        and seats == [fight.beaten]
        and clause.find(telling.prize)
        and not clause.is_named
        and telling.is_in_this_breath(fight)
    ):
        seats = [fight.other(seats[0])]
    amounts, usual = amounts_in(telling, clause), idiom.life * (clause.verb == "heal")
    if clause.begins(telling.prize):  # "claims it and leads with two"
        amounts = [each._replace(track=each.track or idiom.prize * each.is_total) for each in amounts]
    for place, seat in enumerate(seats):
        own = share_of(amounts, place, len(seats))
        named = [lexicon.tracks[int(tag[2:])] for tag in clause.rest if tag[:2] == "T:"]
        if clause.find(r"(?:at|from|on|in) S:\d+") and not telling.fight_of(seat):
            moves.stay(
                telling, Clause(verb="stay", rest=[tag for tag in clause.rest if tag[:2] == "S:"]), [seat]
            )
        if clause.find("full") and usual and not own:
            own = [Amount(usual, full_life(telling.replay, seat), True)]
        told = {amount.track or usual for amount in own}
        for track in [*dict.fromkeys(named or filter(None, [usual]))][: 1 if own else None]:
            if track not in told and "" not in told and (track != idiom.prize or not own):
                count = Count(
                    seat, telling.sentence, track, 1 if track == idiom.prize else None, is_change=True
                )
                telling.add(count).is_only_if_due = bool(clause.find("due|free"))
                telling.topic = track, seat
        if own and not any(not amount.is_total for amount in own) and usual:
            telling.add(Count(seat, telling.sentence, usual, None, is_change=True))
        changes(telling, clause, seat, own, 1, usual)


def wins(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if clause.is_impersonal:  # "it worked"
        is_told = clause.mood in (DONE, DENIED) and not clause.is_aside
        if telling.fight and not telling.fight.is_decided and is_told:
            outcomes.outcome(
                telling,
                replace(clause, subject=(f"@{telling.fight.seat}",), is_impersonal=False),
                telling.fight.seat,
                has_lost=clause.mood == DENIED,
            )
        return None
    fight = telling.fight
    is_the_attacker = (
        fight and seats == [fight.seat] and not fight.is_decided and telling.is_in_this_breath(fight)
    )
    if is_the_attacker and clause.verb == "win" and clause.mood == DENIED and not clause.find("game"):
        return loss(telling, replace(clause, verb="lose", mood=DONE), seats)
    is_only_ahead = clause.is_ongoing and not clause.find(r"by #\d+")  # "is winning"
    if clause.mood != DONE or not seats or is_only_ahead:
        return None
    if not telling.fight_of(seats[0]) and clause.find(r"T:\d+") and not clause.find(r"game|with|by|@\d+"):
        return gain(telling, clause, seats)
    if clause.begins("game") or not (
        telling.idiom.fight and (loss_told := _wins_a_fight(telling, clause, seats))
    ):
        if clause.is_named or clause.find("game"):
            telling.happenings += [Verdict(seat, telling.sentence) for seat in seats]
    elif loss_told and clause.begins(f"{telling.prize}") and clause.verb == "win":
        gain(telling, clause, seats)


def _wins_a_fight(telling: Telling, clause: Clause, seats: list[int]) -> bool:
    fight = outcomes.outcome(telling, clause, seats[0], has_lost=clause.is_passive)
    for amount in amounts_in(telling, clause) if fight else ():
        if fight and amount.is_total and amount.track in ("", telling.idiom.life):
            is_own = bool(clause.find(r"with #\d+"))
            outcomes.left_with(
                telling, fight, seats[0], amount.number, is_sure=is_own and not clause.is_passive
            )
        elif fight and (amount.track == telling.idiom.life or clause.find(r"for #\d+")):
            fight.damage = amount.number
    return fight is not None
