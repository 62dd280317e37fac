"""Which names are one person's?"""

from collections import Counter, defaultdict
from itertools import combinations

from engine.words import fold, quote
from logs.formats.questions import Answers, either
from logs.formats.scores.games.records import Game
from logs.formats.scores.played import Scores
from logs.formats.scores.roles import KEEP, MEND
from logs.formats.scores.vocabulary import MOST_COMPARED, could_be_a_slip, is_a_first_name, person


def spell_alike(game: Game, spellings: dict[str, str]) -> bool:
    """Give each person their first spelling in the file, and return whether two seats had to be numbered."""
    beside: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
    for record in game:
        for part in record.parts if record.is_play else ():
            beside[record.round, person(part.name)].add(part.name)
    # Two spellings in one round are two people, and so is a name that stands twice in one row.
    namesakes = {key for (_, key), names in beside.items() if len(names) > 1}
    seats, uses = dict[tuple[str, int], str](), Counter[str]()
    for record in game:
        in_the_row = list[str]()
        for part in (part for part in record.parts if part.name):
            key = person(part.name)
            in_the_row.append(name := part.name if key in namesakes else spellings.setdefault(key, part.name))
            if (seat := (name, in_the_row.count(name))) not in seats:
                uses[fold(name)] += 1
                seats[seat] = f"{name} ({uses[fold(name)]})" if uses[fold(name)] > 1 else name
            part.name = seats[seat]
    return len(seats) > len(uses)


def mend_slips(game: Game, scores: Scores, slips: str | None) -> None:
    """Mend a name with two letters swapped. Tom may well have stood in for Tim, so that is asked."""
    rows: defaultdict[str, Game] = defaultdict(list)
    for record in game:
        if record.is_play and record.name and slips != KEEP:
            rows[record.name].append(record)
    for common, rare in combinations(sorted(rows, key=lambda name: -len(rows[name]))[:MOST_COMPARED], 2):
        row = rows[rare][0]
        if (
            len(rows[rare]) > 1
            or not could_be_a_slip(rare, common)
            or any(r.round == row.round for r in rows[common])
        ):
            continue
        place = f"{quote(rare)} in row {row.line}"
        if slips == MEND or (sorted(person(rare)) == sorted(person(common)) and not is_a_first_name(rare)):
            message = "Taken for slips of the pen. If they are other players, use --slips keep"
            scores.remark(message, f"{place} as {common}")
            row.parts[0].name = common
            scores.answers = scores.answers._replace(slips=MEND)
        elif not any(choice.answers.slips for doubt in scores.doubts for choice in doubt.choices):
            text = f"{place} plays only the round that {common} misses. Is that another player, or a slip?"
            choices = {"Another player": Answers(slips=KEEP), "A slip of the pen": Answers(slips=MEND)}
            scores.doubts.append(either(text, choices))
