"""A passage's sentences as happenings. Each verb goes to the reader for what it means there."""

import re
from dataclasses import replace

from logs.formats.text.prose.grammar.clauses import DONE, EARLIER, Clause
from logs.formats.text.prose.meaning import fights, moves, pronouns, totals
from logs.formats.text.prose.meaning.hindsight import (
    OWN_DEEDS,
    Parsed,
    heed_who_heals,
    mend_slips,
    take_back_arrivals,
)
from logs.formats.text.prose.meaning.readers import reader_for
from logs.formats.text.prose.meaning.senses import as_meant
from logs.formats.text.prose.meaning.telling import Telling

CLAUSES_AHEAD = 7
_THE_SAME = "same (?:amount|margin)"


def read_passage(telling: Telling, parsed: Parsed, following: Parsed) -> None:
    """`following` is the next passage."""
    mend_slips(telling, parsed)
    for telling.sentence, clauses in parsed:
        telling.previous, telling.mentioned_in_this_sentence = Clause(), []
        is_own_turn = False
        for at, clause in enumerate(clauses):
            telling.ahead, telling.round_told = clauses[at + 1 : at + CLAUSES_AHEAD], clause.round
            telling.following = telling.ahead[0] if telling.ahead else Clause(verb="none")
            telling.mentioned += clause.named_before
            is_own_turn = is_own_turn or bool(clause.find("own_turn"))
            _read_clause(telling, as_meant(telling, _with_its_past(telling, clause)), is_own_turn=is_own_turn)
    take_back_arrivals(telling, following)
    heed_who_heals(telling, [*parsed, *following])


def _with_its_past(telling: Telling, clause: Clause) -> Clause:
    """For "the card that she bought in round 3" and "loses the same amount as in round 3"."""
    if clause.find(_THE_SAME) and (damage := telling.last_damage):
        rest = re.sub(_THE_SAME, f"#{damage} damage", clause.text).split()
        return replace(clause, rest=rest, mood=DONE if clause.mood == EARLIER else clause.mood)
    return replace(clause, mood=EARLIER) if 0 < clause.round < telling.sentence.round else clause


def _read_clause(telling: Telling, clause: Clause, *, is_own_turn: bool) -> None:
    seats, fight = pronouns.seats_of(telling, clause), telling.fight
    if is_own_turn and clause.subject and fight and seats == [fight.defender]:
        fight.is_over = fight.has_its_cost
    prey = clause.named_before[-1:]  # "sneaks up on Bo and ..."
    if telling.idiom.fight and prey and seats and prey != seats[:1] and not telling.fight_of(seats[0]):
        fights.begin(telling, seats[0], prey[0], is_sure=False)
    if reader := reader_for(telling, clause, seats):
        reader(telling, clause, seats)
    if telling.idiom.fight:
        fights.whatever_the_verb(telling, clause, seats)
        moves.name_the_card(telling, clause)
    if clause.verb in ("move", "head", "retreat", "stay") and telling.idiom.move:
        moves.turn_to_the_mover(telling, seats)
        totals.aside_from_the_deed(telling, clause, seats)
    pronouns.note_mentions(telling, clause, seats)
    if clause.verb in OWN_DEEDS and clause.mood == DONE:
        telling.last_deed = clause
    telling.previous = clause if clause.verb not in ("", "bracket") else telling.previous
