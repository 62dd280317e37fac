"""Whom "he", "him", "they" and "the others" mean."""

from dataclasses import replace

from logs.formats.text.prose.grammar.clauses import DENIED, DONE, Clause, seats_in
from logs.formats.text.prose.grammar.english import GERUND, PAST
from logs.formats.text.prose.grammar.genders import WRITER
from logs.formats.text.prose.grammar.tagging import SLIP
from logs.formats.text.prose.meaning.happenings import Fight
from logs.formats.text.prose.meaning.telling import Telling

_OF_A_FIGHT = ("lose", "win", "drop", "retreat", "push", "beat", "deal", "bring", "fight")
_OF_A_NEW_TURN = ("fight", "move", "head", "stay", "buy", "heal")


def seats_of(telling: Telling, clause: Clause) -> list[int]:
    """Its subject's."""
    named, tag = seats_in(clause.subject), (*clause.subject, "@he")[0]
    if named and clause.gender:  # "she and I"
        return [*dict.fromkeys([*seats_of(telling, replace(clause, subject=("@he",))), *named])]
    if named or tag == SLIP:
        return named
    if (seat := by_gender(telling, clause)) is not None:
        return [seat]
    if telling.fight and (fighters := _fighters(telling, telling.fight, clause, tag)):
        return fighters
    if claimants := _claimants(telling, clause, tag):
        return claimants
    if tag.startswith(("@all", "@rest")):
        return _everybody(telling, tag)
    if not clause.subject:  # in a diary, a sentence with none is the writer's
        writer = [seat for seat, gender in telling.genders.items() if gender == WRITER]
        return telling.subjects or writer * (clause.form == PAST and not clause.is_impersonal)
    return _they(telling, clause) if tag == "@they" else _last_subjects(telling)[-1:]


def _last_subjects(telling: Telling) -> list[int]:
    return telling.subjects or telling.background.subjects


def _may_be(telling: Telling, seat: int, gender: str) -> bool:
    return not gender or telling.genders.get(seat, gender) == gender


def _fighters(telling: Telling, fight: Fight, clause: Clause, tag: str) -> list[int]:
    if tag in ("@attacker", "@defender"):
        return [fight.seats[tag == "@defender"]]
    if tag in ("@loser", "@winner") and (beaten := fight.beaten) is not None:
        return [beaten if tag == "@loser" else fight.other(beaten)]
    if tag == "@foe" and telling.subjects[-1:] in ([fight.seat], [fight.defender]):
        return [fight.other(telling.subjects[-1])]
    if tag == "@all" and not fight.is_decided and clause.verb in ("roll", "get", "tie", "play"):
        return [*fight.seats]
    is_hurt = clause.verb in ("heal", "retreat") or telling.is_of_a_healing_station(clause)
    is_of_them = clause.gender and {*telling.subjects} <= {*fight.seats}
    if (
        is_hurt
        and is_of_them
        and fight.beaten == fight.defender
        and _may_be(telling, fight.defender, clause.gender)
    ):
        telling.subjects = [fight.defender]
        return telling.subjects
    return []


def _claimants(telling: Telling, clause: Clause, tag: str) -> list[int]:
    """In "they collect", it is those who have waited long enough."""
    if clause.verb not in ("gain", "get", "claim") or not clause.subject:
        return []
    is_named_so = clause.verb == "claim" or clause.find(telling.prize)
    if telling.subjects:  # a "he" who can't have one yields to the one who can
        has_killed = telling.fight and 0 in telling.fight.lives.values()
        is_due = telling.subjects[-1] in telling.background.due
        if has_killed or is_due or tag != "@he" or clause.joint or not is_named_so:
            return []
    elif not (is_named_so or clause.begins(r"#1(?! T:)")):
        return []
    due = [seat for seat in telling.background.due if _may_be(telling, seat, clause.gender)]
    is_fitting = len(due) > 1 if tag in ("@they", "@all") else tag == "@he" and len(due) == 1
    return due * is_fitting


def _everybody(telling: Telling, tag: str) -> list[int]:
    if tag.startswith("@all-but:"):
        return [seat for seat in telling.living if str(seat) not in tag.partition(":")[2].split(",")]
    busy = {each.seat for each in telling.latest}
    busy |= {telling.fight.defender} if telling.fight and tag == "@rest" else set()
    return [seat for seat in telling.living if seat not in busy]


def _they(telling: Telling, clause: Clause) -> list[int]:
    if len(telling.living) == 2 and not telling.subjects[1:]:
        return telling.living
    if telling.fight and telling.previous.verb == "fight" and telling.previous.begins("@them.* and(?= $)"):
        return [telling.fight.defender]  # "attacks them, and they lose"
    subjects, station = _last_subjects(telling), telling.idiom.stations.get(telling.idiom.life)
    patients = [
        seat for seat in telling.living if station and telling.background.stations.get(seat) == station
    ]
    return patients if clause.verb == "heal" and patients[1:] and not subjects[1:] else subjects


def by_gender(telling: Telling, clause: Clause) -> int | None:
    """Whom "he" or "she" means, where the text shows that it isn't the last subject."""
    subjects, fight, gender = _last_subjects(telling), telling.fight, clause.gender
    if fight and clause.joint == "causes" and not fight.is_decided and not seats_in(clause.subject):
        # "Making him lose" is of the other fighter.
        fighters = [seat for seat in fight.seats[::-1] if _may_be(telling, seat, gender)]
        return min(fighters, key=subjects.__contains__, default=None)
    if not gender:
        return None
    if subjects and _may_be(telling, subjects[-1], gender):
        return fight.defender if fight and _turns_to_the_defender(telling, fight, clause) else None
    near = [*(fight.seats if fight else ()), *(telling.mentioned or telling.background.subjects)[:-4:-1]]
    anywhere = [seat for seat in telling.living if _may_be(telling, seat, gender)]
    is_clear = len(anywhere) == 1 and not (fight and not fight.has_its_cost)
    return next((seat for seat in (*near, *anywhere * is_clear) if _may_be(telling, seat, gender)), None)


def _turns_to_the_defender(telling: Telling, fight: Fight, clause: Clause) -> bool:
    """In "attacks Bo and he loses" and "attacks Bo but he wins", the attacker would need no pronoun."""
    attack, genders = telling.previous, telling.genders
    if attack.verb not in ("fight", "push") or not _may_be(telling, fight.defender, clause.gender):
        return False
    if clause.joint == "but":
        return clause.verb in ("win", "defend", "beat")
    is_a_loss = clause.verb in ("lose", "drop") or clause.find(rf"damage|with #\d+ {telling.life}")
    is_a_habit = telling.background.repeats_pronouns and attack.object_gender != clause.gender
    fits_one_better = genders.get(fight.seat) == clause.gender != genders.get(fight.defender)
    is_plain = clause.joint == "and" and attack.verb == "fight" and attack.form != GERUND
    return bool(is_plain and is_a_loss and not is_a_habit and not fits_one_better)


def object_of(telling: Telling, clause: Clause, seat: int | None) -> int | None:
    """The other player in a clause, by name or as "him"."""
    if named := [other for other in seats_in(clause.rest) if other != seat]:
        return named[0]
    return somebody_else(telling, seat, clause.object_gender) if clause.find("@him|@them") else None


def somebody_else(telling: Telling, seat: int | None, gender: str = "") -> int | None:
    """A second attacker goes for the same defender."""
    fight, mentioned = telling.fight, telling.mentioned
    if seat is not None and fight and seat in fight.seats:
        return fight.other(seat)
    is_the_last_news = fight and mentioned and {*mentioned[-2:]} <= {*fight.seats, seat}
    likeliest_first = (
        fight.defender if fight and fight.sentence is telling.sentence else None,
        *telling.mentioned_in_this_sentence[::-1],
        *([] if fight else mentioned[::-1]),
        *hurt_ahead(telling),
        fight.defender if fight and is_the_last_news else None,
        *mentioned[::-1],
        *telling.background.subjects,
        None if seat is None else telling.background.opponents.get(seat),
        *telling.living * (len(telling.living) == 2),
    )
    others = [
        other for other in likeliest_first if other is not None and other != seat and other in telling.living
    ]
    return next((other for other in others if _may_be(telling, other, gender)), others[0] if others else None)


def hurt_ahead(telling: Telling) -> list[int]:
    """Those whom the rest of the sentence names as a fight's other side."""
    seats = []
    for clause in telling.ahead:
        if clause.is_named and clause.verb in _OF_A_NEW_TURN:
            break
        if clause.verb in _OF_A_FIGHT or clause.find(telling.life):
            seats += seats_in((*clause.subject, *clause.rest))
    return seats


def note_mentions(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """`seats` are whom its subject was taken to mean."""
    doers, others = seats_in(clause.subject), seats_in(clause.rest)
    _learn_genders(telling, clause, doers)
    is_nobody = not clause.subject and (clause.mood == DENIED or bool(clause.find(r"for @\d+")))
    if is_nobody or clause.subject in (("@all",), ("@rest",)):  # no "he" means them
        telling.subjects = others[:1] or telling.subjects
    if doers and not (clause.is_aside and telling.subjects):
        telling.subjects = doers
    elif not telling.subjects and clause.subject[:1] in (("@he",), ("@they",)):
        telling.subjects = seats
    telling.mentioned = [*telling.mentioned[-8:], *doers, *others]
    telling.mentioned_in_this_sentence = [*telling.mentioned_in_this_sentence[-8:], *doers, *others]


def _learn_genders(telling: Telling, clause: Clause, doers: list[int]) -> None:
    """Once one fighter is "he", a "she" is the other."""
    fight = telling.fight
    if (seat := by_gender(telling, clause)) is not None and not clause.is_aside:
        telling.subjects = [seat]
        if clause.gender:
            telling.genders.setdefault(seat, clause.gender)
    elif fight and clause.gender and len(telling.subjects) == 1 and not clause.is_aside:
        is_on = not fight.is_decided or (clause.verb in ("win", "beat") and telling.is_in_this_breath(fight))
        if is_on and clause.mood == DONE:
            telling.genders.setdefault(telling.subjects[0], clause.gender)
    if fight and len(doers) == 1 and doers[0] in fight.seats and clause.find("(?:against|on|at) @him"):
        telling.genders.setdefault(fight.other(doers[0]), clause.object_gender)
