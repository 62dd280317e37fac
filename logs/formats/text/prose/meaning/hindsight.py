"""What the rest of a passage, or the next one, shows about a reading."""

from engine.words import listing
from logs.formats.text.prose.grammar.clauses import DONE, Clause, is_seat, seats_in
from logs.formats.text.prose.grammar.tagging import SLIP
from logs.formats.text.prose.meaning.happenings import Count, Fight
from logs.formats.text.prose.meaning.telling import Telling, full_life
from logs.formats.text.prose.outline import Sentence

Parsed = list[tuple[Sentence, list[Clause]]]
OWN_DEEDS = ("move", "head", "leave", "stay", "fight", "gain", "get", "claim", "heal", "buy", "roll")


def heed_who_heals(telling: Telling, parsed: Parsed) -> None:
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
                if sentence.round > telling.sentence.round:
                    healers -= {*seats_in((*clause.subject, *clause.rest))}
            elif clause.is_named and (clause.verb == "heal" or telling.is_of_a_healing_station(clause)):
                healers |= {*seats_in(clause.subject)}


def doers_in(parsed: Parsed) -> list[int]:
    return [
        seat
        for _, clauses in parsed
        for clause in clauses
        if clause.is_named and clause.verb in OWN_DEEDS and clause.mood == DONE and not clause.is_aside
        for seat in seats_in(clause.subject)
    ]


def take_back_arrivals(telling: Telling, following: Parsed) -> None:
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


def mend_slips(telling: Telling, parsed: Parsed) -> None:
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
    told = {seat for _, clause in doers if clause.verb in OWN_DEEDS for seat in seats_in(clause.subject)}
    meant: dict[str, str] = {}
    for at, (sentence, clause) in enumerate(doers):
        for slip in absent.intersection(clause.subject) - meant.keys():
            if slip != SLIP and (clause.verb not in OWN_DEEDS or clause.mood != DONE or clause.find("out")):
                continue
            free = [seat for seat in telling.living if seat not in told]
            before = seats_in(
                tag for _, c in doers[max(0, at - 9) : at] if c.verb in OWN_DEEDS for tag in c.subject
            )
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
