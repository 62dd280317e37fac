"""Which sense a verb has. One such as "has" or "leaves" means what follows it."""

from collections.abc import Callable
from dataclasses import replace

from logs.formats.text.prose.grammar.clauses import MEANT, Clause
from logs.formats.text.prose.grammar.english import BASE, PAST
from logs.formats.text.prose.meaning import dice, pronouns
from logs.formats.text.prose.meaning.getting import Sense, a_claim, a_claim_if_due, of_getting
from logs.formats.text.prose.meaning.happenings import HIGHEST_FACE
from logs.formats.text.prose.meaning.numbers import amounts_in
from logs.formats.text.prose.meaning.telling import Telling


def as_meant(telling: Telling, clause: Clause) -> Clause:
    for verbs, find in _SENSES:
        if clause.verb in verbs and (sense := find(telling, clause)):
            return replace(clause, verb=sense) if isinstance(sense, str) else sense
    return clause


def _with_no_verb(telling: Telling, clause: Clause) -> Sense:
    """As in "and Bo a four", "Bo to A3" and "Bo -2 health"."""
    fight = telling.fight
    if fight and dice.has_a_score(clause) and not fight.throws[-1]:
        return "roll"
    is_rolling = not fight.is_decided if fight else False
    is_rolling |= telling.previous.verb == "roll" and not (fight and len(fight.throws[-1]) == 2)
    if clause.subject and clause.begins(r"#\d+") and not clause.find(r"T:\d+|left|->|→") and is_rolling:
        return "roll"
    if fight and clause.begins(r"#\d+ damage(?! to)") and not clause.subject:
        return "lose"
    if clause.subject and clause.begins("same") and telling.last_deed.verb:
        return replace(
            telling.last_deed, subject=clause.subject, is_named=clause.is_named, gender=clause.gender
        )
    if not clause.is_named:
        return None
    if telling.previous.verb == "gain" and clause.begins(r"#\d+ T:\d+(?! left)") and clause.joint == "and":
        return "gain"
    if clause.begins(r"#\d+ damage to @\S+"):  # "does the same amount to him"
        return "deal"
    if telling.previous.verb in ("win", "lose") and clause.begins(r"by #\d+"):  # "and Bo by two"
        return telling.previous.verb
    if signed := clause.begins(r"([+-])\d+"):
        return "gain" if signed[1] == "+" else "lose"
    if telling.previous.verb == "gain" and (place := clause.begins(r"(?:@\S+ (?:'s )?)?(%\d+)(?! T:)")):
        return (
            replace(clause, verb="gain", rest=[place[1], telling.prize])
            if telling.previous.find(telling.prize)
            else None
        )
    if telling.places_in(clause.rest):
        return "have" if clause.begins("on|at") else "move"
    if word := clause.begins("toward|after|against"):
        return "fight" if word[0] == "against" else "head"
    if telling.idiom.fight and clause.find(r"@\d+(?! 's)") and not clause.find("not|sees|from|because"):
        return replace(clause, verb="fight", mood=MEANT)
    return None


def _of_a_total(telling: Telling, clause: Clause) -> Sense:
    """As in "leaves him with 4" and "goes up to 7"."""
    is_of_dice = clause.verb in ("move", "beat") and clause.find(
        r"with #\d+(?! T:| left)|(?<!from )#\d+ (?:to|-) #\d+"
    )
    if clause.verb != "other" and clause.find(f"(?:to|at) full|(?:to|at) half {telling.life}"):
        return "total"
    if clause.verb == "bring" and clause.find(r"by #\d+") and not clause.find(r"@\S+"):  # "is reduced by 4"
        return "drop" if telling.fight else "gain"
    if clause.verb == "bring" and clause.begins(r"@(?:him|them) (?:on|to|at) [PS]:\d+"):  # "puts her on C8"
        return replace(clause, verb="move", rest=clause.rest[1:])
    if is_of_dice or telling.places_in(clause.rest) or (clause.verb == "other" and clause.begins(r"%\d+")):
        return None
    if not any(amount.is_total for amount in amounts_in(telling, clause)):
        return None
    if (
        clause.begins(f"@his 's {telling.life}")
        and clause.find("down")
        and telling.fight
        and not telling.fight.is_decided
    ):
        return "deal"
    if clause.begins(r"@\S+") and not clause.is_passive:
        other = clause.begins(r"@(\d+)")
        is_unfought = (
            other
            and int(other[1]) not in pronouns.seats_of(telling, clause)
            and not ((f := telling.fight_of(int(other[1]))) and f.is_sure)
        )
        if (
            (is_unfought and telling.idiom.fight and not clause.find(telling.money))
            or clause.verb in ("push", "beat")
            or (
                (clause.find("down") or telling.previous.verb == "fight")
                and telling.fight
                and not telling.fight.is_decided
            )
        ):
            return "deal"
        return "bring"
    return "drop" if clause.verb in ("drop", "push") or clause.find("down") else "total"


def _of_an_unknown_verb(telling: Telling, clause: Clause) -> Sense:
    if clause.begins(r"@\S+ for #\d+(?! T:)") or clause.begins(rf"@\S+ for #\d+ {telling.life}"):
        return "deal"
    if clause.begins(r"@\S+(?! 's)"):
        return replace(clause, verb="fight", mood=MEANT)
    if clause.begins(rf"(?:back )?(?:to|on) (?:[a-z]+ )?(?:[PS]:\d+|{telling.prize})"):
        return "move"
    if clause.find(telling.life):
        fights = filter(None, map(telling.fight_of, pronouns.seats_of(telling, clause)))
        return (
            "lose"
            if any(not each.has_its_cost or telling.is_in_this_breath(each) for each in fights)
            else "heal"
        )
    return None


def _of_having(telling: Telling, clause: Clause) -> Sense:
    if (
        clause.form == BASE and clause.begins("@them|it") and telling.previous.find(telling.prize)
    ):  # "gets to keep it"
        return a_claim(telling, clause)
    if clause.begins(r"#\d+ damage (?:to|on|for) @\d+"):
        return replace(
            clause,
            verb="lose",
            subject=(clause.rest[3],),
            is_named=True,
            is_impersonal=False,
            rest=clause.rest[:2],
        )
    if clause.begins(rf"(?:@his 's )?(?:%1 |P:\d+ )?{telling.prize}(?! tile)|P:\d+(?= $| ,| and)|theirs"):
        return a_claim_if_due(telling, clause)
    if role := clause.begins("@loser|@winner"):
        return replace(clause, verb="lose" if role[0] == "@loser" else "win", rest=clause.rest[1:])
    if clause.begins(r"down (?:by )?#\d+") or (
        telling.following.verb == "gain"
        and telling.following.form == PAST
        and clause.begins(rf"#\d+ {telling.life}(?= $)")
    ):
        return "lose"
    is_a_die = clause.begins(r"#\d+ and #\d+(?! T:)|#\d+(?! T:| left| total)")
    return "roll" if is_a_die and telling.fight and not telling.fight.is_decided else None


def _of_reaching(telling: Telling, clause: Clause) -> Sense:
    """No move is as long as in "reached 9"."""
    match = clause.begins(rf"#(\d+)( {telling.life})?(?= $| ,| and)")
    return "total" if match and (match[2] or int(match[1]) > HIGHEST_FACE) else None


def _of_using(telling: Telling, clause: Clause) -> Sense:
    is_of_money = clause.begins("@them") and telling.topic and telling.topic[0] == telling.idiom.money
    return "spend" if is_of_money or clause.find(telling.money) else None


def _of_defending(telling: Telling, clause: Clause) -> Sense:
    """With nobody attacking, to stand one's ground is to stay."""
    is_attacked = clause.find(r"@\S+(?! 's)") or any(
        map(telling.fight_of, pronouns.seats_of(telling, clause))
    )
    return None if is_attacked else "stay"


def _of_losing(telling: Telling, clause: Clause) -> Sense:
    """In "loses, 9 health" that is what is left."""
    if not (match := clause.begins(r"((?:#\d+ \S+ #\d+ )?), (#\d+ T:\d+)")):
        return None
    return replace(clause, rest=f"{match[1]}, to {clause.text[1 + match.start(2) :]}".split())


_SENSES: list[tuple[tuple[str, ...], Callable[[Telling, Clause], Sense]]] = [
    (("",), _with_no_verb),
    (("leave", "bring", "push", "move", "head", "stay", "drop", "beat", "other"), _of_a_total),
    (("other",), _of_an_unknown_verb),
    (("gain", "get", "claim", "other"), of_getting),
    (("have",), _of_having),
    (("move",), _of_reaching),
    (("lose",), _of_losing),
    (
        ("push",),
        lambda telling, clause: (
            (clause.begins(r"#\d+ off") or clause.find(rf"#\d+ (?:{telling.life}|damage)")) and "deal"
        ),
    ),
    (("play",), _of_using),
    (("defend",), _of_defending),
]
