"""The senses of "gets", "takes" and "claims": a prize, a place, a die, damage or a gain."""

from dataclasses import replace

from logs.formats.text.prose.grammar.clauses import DONE, Clause
from logs.formats.text.prose.grammar.english import GERUND
from logs.formats.text.prose.meaning import pronouns
from logs.formats.text.prose.meaning.happenings import Deed, Fight
from logs.formats.text.prose.meaning.telling import Telling

Sense = Clause | str | None  # another clause, another verb, or nothing to say
NO_VERB = "none"


def a_claim(telling: Telling, clause: Clause) -> Clause:
    return replace(clause, verb="gain", rest=[*[telling.prize] * bool(telling.idiom.prize), *clause.rest])


def a_claim_if_due(telling: Telling, clause: Clause) -> Clause:
    """As in "Ada collects", which may as well be of money."""
    return replace(clause, verb="gain", rest=["due", telling.prize] if telling.idiom.prize else [])


def of_getting(telling: Telling, clause: Clause) -> Sense:
    seats = pronouns.seats_of(telling, clause)
    fight = telling.fight if telling.fight and {*seats} & {*telling.fight.seats} else None
    if clause.begins(r"#\d+(?= $| ,| and)") and telling.previous.verb == "lose":  # "and Bo takes two"
        return "lose"
    if clause.is_impersonal and not clause.subject and not fight:
        return NO_VERB
    return (
        _of_claiming(telling, clause, seats)
        or _of_coming(telling, clause, seats)
        or _of_damage(telling, clause, fight)
        or _of_a_thing(telling, clause, seats, fight)
    )


def _are_due(telling: Telling, seats: list[int]) -> bool:
    return {*seats} <= {*telling.background.due}


def _cannot_claim(telling: Telling, seats: list[int]) -> bool:
    is_early = 0 < telling.sentence.round <= telling.idiom.prize_wait
    return is_early or any(telling.background.stations.get(seat) for seat in seats)


def _of_claiming(telling: Telling, clause: Clause, seats: list[int]) -> Sense:
    is_claim = clause.verb == "claim"
    if clause.is_ongoing and (is_claim or clause.begins(f"(?:@his 's )?{telling.prize}")):
        is_done = _are_due(telling, seats) and not (clause.is_starting or is_claim)
        return a_claim_if_due(telling, clause) if is_done else "stay"
    if not clause.rest or clause.rest[0] in (",", "and", ";", "again", "too"):
        is_a_deed = clause.verb != "other" and clause.form != GERUND and not clause.is_passive
        is_a_deed &= telling.following.verb != "bracket"  # "earns (5)"
        return (
            a_claim(telling, clause)
            if is_claim
            else a_claim_if_due(telling, clause)
            if is_a_deed
            else NO_VERB
        )
    if is_claim and telling.idiom.prize and not clause.find(r"T:\d+|tile|game|victory"):
        return a_claim(telling, clause)
    return None


def _of_coming(telling: Telling, clause: Clause, seats: list[int]) -> Sense:
    if clause.begins(r"one (?:at|on|in) P:\d+"):
        return "move" if _cannot_claim(telling, seats) else a_claim(telling, clause)
    is_a_move = (
        (clause.begins(rf"(?:\w+ ){{0,3}}{telling.prize} tile") and clause.verb != "claim")
        or clause.begins(r"(?:@him |@them )(?:back )?(?:to|on) [PST]:\d+|tile (?:at|on) P:\d+")
        or clause.begins("(?:back )?(?:to|on|toward|there|not|off|away)(?! #| full)")
    )
    return "move" if is_a_move else None


def _of_damage(telling: Telling, clause: Clause, fight: Fight | None) -> Sense:
    life = telling.life
    theirs = rf"off #\d+|(?:#\d+ of |all of )?@(?:his|\d+) 's (?:last |left )?(?:#\d+ )?{life}(?! back)"
    is_anothers = clause.begins(theirs) or clause.find(rf"(?:{life}|#\d+) (?:off|from|not) (?:of )?@\S+")
    if (fight and is_anothers) or clause.begins(rf"#\d+ (?:{life} )?off (?:of )?@\S+(?! 's)"):
        return "deal"
    return "lose" if clause.find("damage") or (fight and clause.find(f"{life} (?:off|away)")) else None


def _of_a_thing(telling: Telling, clause: Clause, seats: list[int], fight: Fight | None) -> Sense:
    if clause.begins(r"(?:#\d+ )?(?:card|C:\d+)"):
        return "buy"
    if clause.find(r"T:\d+") or not telling.idiom.move:
        return "gain"
    if fight and telling.previous.verb == "play" and not clause.find("back"):  # "to add two"
        return NO_VERB
    if clause.begins(r"#\d+"):
        return _in_a_fight(telling, clause, fight) if fight else _of_a_number(telling, clause, seats)
    if clause.begins(r"[PS]:\d+"):
        return a_claim(telling, clause) if _may_sit_there(telling, clause, seats) else "move"
    is_the_prize = clause.begins("theirs") or (clause.begins("it") and telling.previous.find(telling.prize))
    if is_the_prize and clause.mood == DONE and not _cannot_claim(telling, seats):
        return a_claim(telling, clause)
    is_vague = clause.begins(r"(?:it|@them|last one|@his 's (?!tile|measure)[a-z]+)(?= $| ,| and)")
    return a_claim_if_due(telling, clause) if is_vague and not fight and clause.verb != "other" else "gain"


def _may_sit_there(telling: Telling, clause: Clause, seats: list[int]) -> bool:
    """Then "takes F4" is a claim."""
    places = [telling.places.get(seat) for seat in seats]
    if any(place in telling.lexicon.places for place in places) or not clause.begins(r"P:\d+"):
        return any(place in telling.places_in(clause.rest) for place in places)
    has_acted = any(telling.recent(Deed, seat) for seat in seats)
    return clause.verb != "get" and _are_due(telling, seats) and not has_acted


def _of_a_number(telling: Telling, clause: Clause, seats: list[int]) -> str:
    has_acted = any(telling.recent(Deed, seat) for seat in seats)
    is_a_gain = has_acted or clause.find("back") or (clause.begins("#1") and _are_due(telling, seats))
    return "roll" if clause.verb == "get" and not is_a_gain else "gain"


def _in_a_fight(telling: Telling, clause: Clause, fight: Fight) -> str:
    has_moved_on = telling.previous.find(r"S:\d+") or any(
        isinstance(each, Deed) and each.action != telling.idiom.retreat for each in telling.since(fight)
    )
    if clause.find("back") or (fight.has_its_cost and has_moved_on):
        return "gain"
    is_to_roll = clause.verb == "get" and not fight.is_decided
    if is_to_roll or telling.previous.verb == "roll" or len(fight.throws[-1]) == 1:
        return "roll"
    return "lose" if fight.took_place or fight.is_sure else "gain"
