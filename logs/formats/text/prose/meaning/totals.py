"""Clauses that say where a track stands."""

from logs.formats.text.prose.grammar.clauses import DONE, Clause
from logs.formats.text.prose.meaning import moves, outcomes
from logs.formats.text.prose.meaning.happenings import Count, Deed
from logs.formats.text.prose.meaning.numbers import Amount, amounts_in, share_of
from logs.formats.text.prose.meaning.telling import DIE, Telling, full_life


def _track_meant(telling: Telling, clause: Clause, seat: int, usual: str = "") -> str:
    if (match := clause.find(r"T:(\d+)")) and (
        track := telling.lexicon.tracks[int(match[1])]
    ) != telling.idiom.prize:
        return track
    topic = telling.topic[0] if telling.topic and telling.topic[1] == seat else ""
    game = telling.replay.game
    lead = telling.idiom.life or (game.tracks[game.score_track].key if game.tracks else "")
    is_of_prizes = topic == telling.idiom.prize and clause.verb != "have"
    return usual or (lead if topic in ("", DIE) or is_of_prizes else topic)


def total(
    telling: Telling, clause: Clause, seat: int, track: str, value: int, *, is_a_guess: bool = False
) -> None:
    fight = telling.fight_of(seat)
    has_gone_on = fight and any(
        each.seat == seat
        and (isinstance(each, Count) or (isinstance(each, Deed) and each.action != telling.idiom.retreat))
        and getattr(each, "track", track) == track
        for each in telling.since(fight)
    )
    if (
        fight
        and is_a_guess
        and not clause.subject
        and fight.has_its_cost
        and not telling.is_in_this_breath(fight)
    ):
        return
    if (
        fight
        and track == telling.idiom.life
        and not has_gone_on
        and (fight.is_sure or fight.took_place or value < telling.value_of(seat, track))
    ):
        outcomes.left_with(telling, fight, seat, value, is_sure=clause.is_named or "@rest" in clause.subject)
    elif not clause.is_aside and track:
        telling.add(Count(seat, telling.sentence, track, value, is_track_a_guess=is_a_guess))
        telling.topic = track, seat


def state(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """ "Has 4 health left", "is out", "is on the crystal", and what stands with no verb."""
    if clause.mood != DONE or not seats:
        return None
    if clause.find("(?<!\\S )out(?! of| from| to)|(?<=, )out|(?<=and )out") and telling.idiom.life:
        return falls(telling, clause, seats)
    amounts = amounts_in(telling, clause)
    if clause.find(f"(?:at|to) full|full {telling.life}") and not amounts and telling.idiom.life:
        amounts = [Amount(telling.idiom.life, full_life(telling.replay, seats[0]), True)]
    if clause.find(f"(?:at|to|on) half {telling.life}") and full_life(telling.replay, seats[0]) % 2 == 0:
        amounts = amounts or [Amount(telling.idiom.life, full_life(telling.replay, seats[0]) // 2, True)]
    for place, seat in enumerate(seats):
        own = share_of(amounts, place, len(seats))
        for amount in own:
            if clause.find(f"wishes|#{amount.number} T:\\d+ measure"):
                continue
            if amount.track and amount.track == telling.idiom.prize and not _holds_prizes(telling, clause):
                continue
            is_a_gain = clause.find(rf"(?:for #|\+){amount.number} T:\d+|#1 T:\d+ each")
            if is_a_gain and not amount.is_total and amount.track != telling.idiom.prize:
                changes(telling, clause, seat, [amount], 1)
                continue
            is_all_it_says = clause.begins(
                rf"(?:T:\d+ )?(?:back |down |up )*(?:to |at |on |with )?#{amount.number}(?! measure)"
            )
            if (
                amount.track
                or is_all_it_says
                or clause.verb in ("total", "bracket")
                or clause.find("->|→")
                or (amount.is_total and (clause.find("left|down") or clause.verb == "have"))
            ):
                track = amount.track
                total(
                    telling,
                    clause,
                    seat,
                    track or _track_meant(telling, clause, seat),
                    amount.number,
                    is_a_guess=not (track or _is_its_topic(telling, seat)),
                )
    if not amounts and clause.verb == "have" and telling.idiom.stay:
        prize = telling.prize
        if clause.begins(f"(?:back )?(?:on|at|in) (?:[PS]:\\d+|(?:@his 's )?{prize})"):
            places = telling.places_in(clause.rest)
            has_come = (
                places
                and telling.places.get(seats[0]) not in places
                and not (
                    telling.fight_of(seats[0]) or (clause.find("measure") and telling.replay.state.round)
                )
            )
            (moves.move if has_come else moves.stay)(telling, clause, seats)
        elif clause.begins("(?:@his 's )?tile"):
            moves.stay(telling, clause, seats)


def _is_its_topic(telling: Telling, seat: int) -> bool:
    return telling.topic is not None and telling.topic[1] == seat and telling.topic[0] == telling.idiom.life


def _holds_prizes(telling: Telling, clause: Clause) -> bool:
    """As against being near one, or without one."""
    prize = telling.prize
    is_counted = clause.find(rf"(?<!'s )(?<!from )(?<!of )(?<!for )#\d+ {prize}|{prize} (?:[:=] )?#\d+")
    is_held = is_counted or clause.begins(rf"(?:with )?(?:@\S+ 's )?[#%]\d+ {prize}")
    is_wanting = clause.find(rf"not|will|(?:to|toward|on|at) #\d+ {prize}")
    return clause.verb == "total" or bool(is_held and not is_wanting)


def aside_from_the_deed(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """ "Retreats with 6 health", and "stays for 2 beads"."""
    for amount in amounts_in(telling, clause) if clause.mood == DONE and not clause.is_aside else ():
        if amount.track == telling.idiom.life and clause.find(f", #{amount.number} {telling.life}"):
            amount = amount._replace(is_total=amount.number > 1)
        is_told = amount.is_total or clause.find(rf"for #{amount.number}|\+{amount.number}")
        has_a_track = amount.track or clause.find(r", \+1(?= $| ,)")
        for seat in seats if is_told and has_a_track and amount.track != telling.idiom.prize else ():
            changes(telling, clause, seat, [amount], 1)


def falls(telling: Telling, clause: Clause, seats: list[int]) -> None:
    for seat in seats:
        if (
            telling.plays_on(seat)
            and not clause.is_named
            and clause.gender
            and (fight := telling.fight_of(seat))
        ):
            seat = fight.other(seat)
        if clause.mood == DONE and telling.plays_on(seat):
            telling.sentence.doubt(f"{telling.replay.players[seat]} plays on, so isn't taken to be out.")
        elif clause.mood == DONE and seat in telling.living:
            if fight := outcomes.outcome(telling, clause, seat, has_lost=True):
                outcomes.left_with(telling, fight, seat, 0, is_sure=False)
            else:
                telling.add(Count(seat, telling.sentence, telling.idiom.life, 0))


def changes(
    telling: Telling, clause: Clause, seat: int, amounts: list[Amount], sign: int, usual: str = ""
) -> None:
    for amount in amounts:
        track = amount.track or _track_meant(telling, clause, seat, usual)
        if amount.is_total:
            total(telling, clause, seat, track, amount.number, is_a_guess=not (amount.track or usual))
        elif track:
            is_bare = not (amount.track or usual)
            telling.add(
                Count(
                    seat,
                    telling.sentence,
                    track,
                    sign * amount.number,
                    is_change=True,
                    is_track_a_guess=is_bare,
                )
            )
            telling.topic = track, seat
