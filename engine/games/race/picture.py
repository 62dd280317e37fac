"""The winding track, and the rules in words."""

import math

from engine.contract.picture import Arrow, Board, Paragraph, Picture, Place, Scene
from engine.games.race.rules import RaceState
from engine.games.race.ruleset import RaceRules
from engine.words import count, fold, listing

_LOST_BOARDS = ("swords-and-agiels-1",)  # no picture of it survives
_OVERSHOOT = {
    "stay": "It takes an exact throw: a higher one leaves the token where it is.",
    "win": "Any throw that is high enough will do.",
    "bounce": "A throw that is too high bounces back from it.",
}


def board(rules: RaceRules) -> Board:
    width = max(6, round(math.sqrt((rules.finish + 1) * 1.55)))
    top = rules.finish // width
    kinds = {
        **dict.fromkeys(rules.chance_squares, "violet"),
        **{start: "green" if end > start else "red" for start, end in rules.jumps.items()},
        0: "goal",
        rules.finish: "goal",
    }
    places = []
    for square in range(rules.finish + 1):
        row, along = divmod(square, width)
        places.append(
            Place(
                str(square),
                width - 1 - along if row % 2 else along,
                top - row,
                str(square or "Start"),
                kinds.get(square, ""),
            )
        )
    legend = (
        ("green", rules.up_name.capitalize()),
        ("red", rules.down_name.capitalize()),
        ("violet", "Chance"),
    )
    return Board(
        places=tuple(places),
        arrows=tuple(Arrow(str(start), str(end), kinds[start]) for start, end in rules.jumps.items()),
        legend=tuple(entry for entry in legend if entry[0] in kinds.values()),
        winding=True,
    )


def scene(state: RaceState) -> Scene:
    remarks = [
        f"misses {count(skips, 'turn')}" if skips else "" if started else "not started"
        for skips, started in zip(state.skips, state.started, strict=True)
    ]
    tokens = (None if out else str(square) for square, out in zip(state.square, state.out, strict=True))
    return Scene(tokens=tuple(tokens), remarks=tuple(remarks))


def rulebook(r: RaceRules) -> list[Paragraph]:
    def jumps(up: bool) -> str:
        return (
            listing(f"{start} to {end}" for start, end in sorted(r.jumps.items()) if (end > start) == up)
            or "none"
        )

    board_source = "assumed" if r.id in _LOST_BOARDS else "stated"
    start = (
        f"You need a {r.throw_to_start} to start, and then throw again at once to move."
        if r.throw_to_start
        else "No throw is needed to start."
    )
    book = [
        Paragraph(
            "Set-up",
            f"{r.min_players} to {r.max_players} players begin in the start box. The youngest goes first.",
        ),
        Paragraph("A turn", f"Throw one die and move that far. {start}"),
        Paragraph(
            "A turn",
            f"A move that ends on a jump follows its arrow: {r.up_name}s go up, {r.down_name}s down. "
            "Passing over one does nothing.",
        ),
        Paragraph(
            "A turn",
            f"{r.up_name.capitalize()}s: {jumps(True)}. {r.down_name.capitalize()}s: {jumps(False)}.",
            board_source,
            "jumps",
        ),
        Paragraph(
            "A turn",
            "Where a jump ends on another jump or a chance square, that takes effect too.",
            "assumed",
        ),
    ]
    if r.chance_squares:
        added = {fold(card.name) for card in r.add_cards}
        effects = {
            effect: [name for name, same in r.deck.items() if same == effect and fold(name) not in added]
            for effect in dict.fromkeys([*r.deck.values(), *r.pile])
            if effect in r.pile
        }
        book += [
            Paragraph(
                "Chance cards",
                "End on a chance square, and you draw the top card and obey it. "
                "A swap is with a player of your choice.",
            ),
            Paragraph(
                "Chance cards",
                f"The chance squares are {listing(r.chance_squares)}.",
                board_source,
                "chance_squares",
            ),
            *(
                Paragraph(
                    "Chance cards",
                    f"{r.pile.count(effect)} × {effect}: {'; '.join(names) or 'see the added rules'}.",
                )
                for effect, names in effects.items()
            ),
            Paragraph(
                "Chance cards",
                "The square that a card moves you to "
                f"{'takes' if r.cards_trigger_squares else 'has no'} effect.",
                "assumed",
                "cards_trigger_squares",
            ),
            Paragraph(
                "Chance cards",
                "Going back stops at square 1, and a card that would carry you past the finish does nothing.",
                "assumed",
            ),
            Paragraph(
                "Chance cards",
                "You may swap only with a player who has started, and neither square is set off.",
                "assumed",
            ),
            Paragraph(
                "Chance cards",
                "An extra throw is taken at once, a skip costs your next turn, and an empty pile is "
                "shuffled anew.",
                "assumed",
            ),
        ]
    book.append(Paragraph("Winning", f"The first to reach square {r.finish} wins. {_OVERSHOOT[r.overshoot]}"))
    if r.overshoot == "stay":
        book.append(
            Paragraph("Winning", "A token that stays put does not set off its square again.", "assumed")
        )
    return book


class RacePicture(Picture[RaceState]):
    def __init__(self, rules: RaceRules) -> None:
        self.rules = rules

    def rulebook(self) -> list[Paragraph]:
        return rulebook(self.rules)

    def board(self) -> Board:
        return board(self.rules)

    def scene(self, state: RaceState) -> Scene:
        return scene(state)
