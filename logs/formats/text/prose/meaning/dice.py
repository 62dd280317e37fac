"""The dice and the cards of a fight."""

import re

from logs.formats.text.prose.grammar.clauses import Clause
from logs.formats.text.prose.meaning.happenings import Deed, Fight
from logs.formats.text.prose.meaning.telling import DIE, Telling

_WHOSE = r"(?: @\S+)?(?: 's)?"
_SCORE = rf"#(\d+) (?:against|to|-|/|:|V:beat:\S+){_WHOSE} #(\d+)(?! T:| damage)"
_ONE_DIE = r"(?<!@\d )(?<!by )#(\d+)(?! T:| damage| card)"


def faces_in(clause: Clause) -> list[int]:
    return [int(face) for face in re.findall(f" {_ONE_DIE}(?= )", clause.text)]


def take_details(telling: Telling, clause: Clause, fight: Fight, seat: int, loser: int | None = None) -> None:
    """The card and the dice that may follow any verb of a fight."""
    if card := card_in(telling, clause):
        is_met = clause.find(r"(?:to|against) (?:@\S+ 's )?C:\d+")
        hold(telling, fight, fight.other(seat) if is_met else seat, card)
    if match := clause.find(_SCORE):
        dice = int(match[1]), int(match[2])
        # "Wins 6 to 2" counts the card in.
        if clause.find("in_all") or (loser is not None and fight.cards and not fight.throws[-1]):
            telling.speaks_of(fight).damage = abs(dice[0] - dice[1]) or None
            if fight.loser is None and fight.damage:
                fight.loser, fight.is_loser_a_guess = seat if dice[0] < dice[1] else fight.other(seat), True
            return
        if loser is not None and not fight.cards:
            seat, dice = loser, (min(dice), max(dice))
        if fight.throws[-1].get(seat) in (None, dice[0]) or len(fight.throws[-1]) == 2:
            throw(telling, fight, seat, dice[0])
            throw(telling, fight, fight.other(seat), dice[1])
    elif (match := clause.find(f"with {_ONE_DIE}")) and not card:
        throw(telling, fight, seat, int(match[1]))
    elif match := clause.find(f"@\\S+ 's {_ONE_DIE}"):
        throw(telling, fight, fight.other(seat), int(match[1]))


def hold(telling: Telling, fight: Fight, seat: int, card: str) -> None:
    """A seat plays a card in the fight. Two that win outright cancel."""
    if fight.cards.get(seat, "?") != "?":
        return
    fight.cards[seat] = card
    if telling.wins_outright(card) and fight.outright == fight.other(seat):
        fight.outright = fight.loser = None
    elif telling.wins_outright(card):
        fight.outright, fight.loser, fight.is_loser_a_guess = seat, fight.other(seat), False


def card_in(telling: Telling, clause: Clause, *, bare: bool = False) -> str:
    """A `bare` number or letter names a card too, as after "plays"."""
    cards, bonuses = telling.lexicon.cards, telling.idiom.bonuses
    if match := clause.find(r"C:(\d+)"):
        return cards[int(match[1])]
    names = {card.casefold(): card for card in cards}
    for pattern in (
        r"card (?:of |[:,(] |number )?#?(\w+)",
        r"#?(\w+) card",
        *[r"(?<!\S )(?:@\S+ 's )?#?(\w+)(?! T:)"] * bare,
    ):
        if (match := clause.find(pattern)) and match[1] in names and match[1] != "1":
            return names[match[1]]
    signed = clause.find(r"(?:plus #|\+ #|\+)(\d)(?! T:)|(?:minus #|-)(\d)(?! T:)")
    if signed and (bare or clause.find("card") or clause.verb == "roll"):
        return bonuses.get(f"+{signed[1]}" if signed[1] else f"-{signed[2]}", "")
    return ""


def throw(telling: Telling, fight: Fight, seat: int, face: int) -> None:
    telling.speaks_of(fight)
    telling.topic, last = (DIE, seat), fight.throws[-1]
    if last.get(seat) == face and (len(last) < 2 or len({*last.values()}) == 2):
        return
    if seat in last and len(last) == 2:
        if len({*last.values()}) == 2 and not fight.cards:
            return
        fight.throws.append(last := {})
    elif seat in last and seat == fight.seat:  # the first was for the move
        move = telling.deed(seat, telling.idiom.move) or Deed(seat, fight.sentence, telling.idiom.move)
        move.cells.setdefault("roll", str(last[seat]))
        if move not in telling.latest:
            telling.happenings.insert(telling.happenings.index(fight), move)
    last[seat] = face


def score_in_brackets(telling: Telling, clause: Clause, fight: Fight, seats: list[int]) -> bool:
    """Whether a bracket holds a fight's dice, or what a card adds to one."""
    seat = seats[0] if seats and seats[0] in fight.seats else fight.seat
    if (
        telling.topic
        and telling.topic[0] == DIE
        and (card := card_in(telling, Clause(verb="roll", rest=clause.rest)))
    ):
        hold(telling, fight, telling.topic[1], card)
        return True
    if (
        clause.verb == "bracket"
        and clause.find(_SCORE)
        and not clause.find(r"/|T:\d+")
        and not fight.throws[-1]
    ):
        take_details(telling, clause, fight, seat, fight.loser)
        telling.topic = (telling.idiom.life, fight.beaten) if fight.beaten is not None else telling.topic
        return True
    return False


def has_a_score(clause: Clause) -> bool:
    return bool(clause.find(_SCORE))
