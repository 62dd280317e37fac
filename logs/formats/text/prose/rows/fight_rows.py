"""A fight as rows: one for each tie, and one for the outcome."""

from logs.formats.text.prose.meaning.happenings import HIGHEST_FACE, LOSER, Fight
from logs.formats.text.prose.rows.row_writer import RowWriter


def write_fight(writer: RowWriter, fight: Fight) -> None:
    names, life = writer.replay.players, writer.idiom.life
    _check_the_attacker(writer, fight)
    loser = _loser_of(writer, fight)
    throws = fight.throws if fight.throws[-1] or loser is not None else fight.throws[:-1]
    cards = {
        cell: fight.cards.get(seat, "")
        for cell, seat in zip(("card", "target_card"), fight.seats, strict=True)
    }
    for throw in throws:
        cells = {"target": names[fight.defender], "to": fight.place, **cards}
        is_legible = all(0 < face <= HIGHEST_FACE for face in throw.values())
        for cell, seat in zip(("roll", "target_roll"), fight.seats, strict=True):
            cells[cell] = str(throw.get(seat, "")) * is_legible
        if throw is throws[-1]:
            cells |= _outcome(writer, fight, loser, throw if not is_legible else {})
        if not writer.write(fight.sentence, writer.idiom.fight, fight.seat, cells):
            return
        cards, fight.rows = {}, fight.sentence.rows[-1:]
    for seat, told in fight.lives.items():
        if seat not in (loser, LOSER):
            writer.write([fight.sentence, *fight.sentences][-1], "observe", seat, tracks={life: told})


def _check_the_attacker(writer: RowWriter, fight: Fight) -> None:
    """A pronoun yields to the one player whose life fits both the damage and what is left."""
    left = fight.lives.get(LOSER)
    if not (fight.is_attacker_a_guess and left and fight.damage) or fight.throws[-1]:
        return
    seats = range(len(writer.replay.players))
    fitting = [seat for seat in seats if writer.value(seat, writer.idiom.life) == left + fight.damage]
    if len(fitting) == 1 and fitting[0] not in fight.seats:
        fight.seat = fight.loser = fitting[0]


def _loser_of(writer: RowWriter, fight: Fight) -> int | None:
    """Where only a pronoun tells, the one whose life fits the numbers."""
    lives = {seat: writer.value(seat, writer.idiom.life) for seat in fight.seats}
    unhurt = [seat for seat in fight.seats if fight.lives.get(seat) == lives[seat]]
    if unhurt == [fight.beaten] and fight.lives.get(LOSER) == 0 and fight.by_the_dice is None:
        return fight.other(unhurt[0])
    if fight.beaten is not None and not (fight.is_loser_a_guess and fight.by_the_dice is None):
        return fight.beaten
    if fight.beaten is not None and (loser := _by_dice_and_cards(writer, fight)) is not None:
        return loser
    if dropped := [seat for seat, told in fight.lives.items() if seat != LOSER and told < lives[seat]]:
        return dropped[0]
    told = fight.lives.get(LOSER)
    fitting = [
        seat
        for seat in fight.seats
        if told is not None
        and (told < lives[seat] if fight.damage is None else told == max(0, lives[seat] - fight.damage))
    ]
    if len(fitting) == 1:
        return fitting[0]
    if fight.beaten is not None:
        fight.sentence.doubt(
            f"No name says who lost, so it is taken to be {writer.replay.players[fight.beaten]}."
        )
    return fight.beaten


def _by_dice_and_cards(writer: RowWriter, fight: Fight) -> int | None:
    bonuses = {card: int(bonus) for bonus, card in writer.idiom.bonuses.items()}
    if len(fight.throws[-1]) < 2 or not {*fight.cards.values()} <= bonuses.keys():
        return None
    totals = {
        seat: face + abs(bonuses.get(fight.cards.get(seat, ""), 0)) for seat, face in fight.throws[-1].items()
    }
    return min(totals, key=totals.__getitem__) if len({*totals.values()}) == 2 else None


def _outcome(writer: RowWriter, fight: Fight, loser: int | None, totals: dict[int, int]) -> dict[str, str]:
    """`totals` are numbers that no die shows, as when a card's bonus is counted in."""
    if loser is None and len({*totals.values()}) == 2:
        loser = min(totals, key=totals.__getitem__)
    if loser is None:
        return {}
    left, damage = fight.lives.get(loser, fight.lives.get(LOSER)), fight.damage
    if left == writer.value(loser, writer.idiom.life) and (damage or len(fight.throws[-1]) == 2):
        left = fight.lives.get(LOSER) if loser in fight.lives else None  # what they had before
    if damage is None and left is None and len(totals) == 2:
        damage = max(totals.values()) - min(totals.values())
    numbers = {"damage": damage, "loser_health": left}
    return {
        "loser": writer.replay.players[loser],
        **{cell: str(n) for cell, n in numbers.items() if n is not None},
    }
