"""The rules of Crystals in words, from the settings."""

from engine.contract.picture import Paragraph
from engine.games.crystals.cards import BATTLE, JACK, a_card
from engine.games.crystals.ruleset import CrystalsRules
from engine.games.crystals.script import deck_of
from engine.words import count, listing

Passage = tuple[str, ...]  # the text, its source, and the setting that the source is about

_INCOME = {
    "station": "A $ tile pays a holder of a crystal two beads instead of one.",
    "passive": "A holder of a crystal gains two beads as each turn begins, on top of any station.",
    "per_crystal": (
        "As each turn begins, a player gains two beads for each crystal held, on top of any station."
    ),
}
_FALLEN = {
    "to_winner": "go to whoever beat them",
    "dropped": "drop on the free tiles nearest the fight",
    "lost": "leave the game",
}


def rulebook(rules: CrystalsRules) -> list[Paragraph]:
    return [
        Paragraph(section, *paragraph)
        for section, part in (
            ("Set-up", _setup),
            ("A turn", _turn),
            ("A fight", _fight),
            ("Cards", _cards),
            ("Winning", _winning),
        )
        for paragraph in part(rules)
        if paragraph[0]
    ]


def _setup(r: CrystalsRules) -> list[Passage]:
    return [
        (
            f"The board runs from A1 to {r.grid.names[-1]}. Each player starts on a corner. "
            "Roll for the first turn, then play counterclockwise.",
            "stated",
        ),
        (f"{r.min_players} to {r.max_players} may play, each on any corner.", "assumed", "min_players"),
        (
            f"Place {count(r.crystals, 'crystal')}: "
            "one die gives the row and the sum of two dice the column.",
            "stated",
        ),
        (
            "Two dice can't sum to 1, so no crystal is ever placed in column 1, and column 7 is six "
            "times as likely as column 2 or 12.",
            "gap",
        ),
        ("Roll again for a corner or a tile that holds a crystal.", "assumed"),
        (f"Health starts at {r.start_health}.", "played", "start_health"),
        (f"Health never exceeds {r.max_health}. Beads and hands have no limit.", "assumed", "max_health"),
        (f"The energy tiles are {listing(r.energy_tiles) or 'none'}.", "assumed", "energy_tiles"),
        (f"The healing stations are {listing(r.healing_tiles) or 'none'}.", "assumed", "healing_tiles"),
        (f"Each player is dealt {count(r.starting_cards, 'card')}." if r.starting_cards else "", "stated"),
    ]


def _turn(r: CrystalsRules) -> list[Passage]:
    leaving = (
        "Walking off a crystal resets the count too"
        if r.leaving_resets
        else "The count waits for a player who walks off and comes back"
    )
    return [
        (
            f"From round {r.sudden_death_round}, lose one health as your turn begins, down to one."
            if r.sudden_death_round
            else "",
            "stated",
        ),
        (
            f"If you begin on a crystal, count one. At {r.turns_to_claim} you take it, and may still "
            "move. Losing a fight there resets the count.",
            "stated",
        ),
        (f"{leaving}. Moving the crystal resets it.", "assumed", "leaving_resets"),
        ("If you begin on a $ tile, gain a bead; on a healing station, one health.", "stated"),
        (_INCOME.get(r.crystal_income, ""), "assumed", "crystal_income"),
        ("Stay, or roll a die and move up to that many tiles.", "played"),
        (
            f"Steps {'may be diagonal' if r.diagonal_moves else 'are never diagonal'}, and tokens don't "
            "block the way.",
            "assumed",
            "diagonal_moves",
        ),
        ("If no station paid you as the turn began, gain from the one that you land on.", "stated"),
        (
            "You keep your income if you leave. Full health at a healing station counts as nothing gained.",
            "assumed",
        ),
        (
            f"Spend {count(r.heal_cost, 'bead')} to heal {r.heal_amount}, or {r.card_cost} to buy the "
            "top card.",
            "stated",
        ),
        (
            "Spend as often as you can pay, before or after the move but not in a fight. "
            "The discards refill an empty deck.",
            "assumed",
        ),
    ]


def _fight(r: CrystalsRules) -> list[Passage]:
    return [
        (
            "Landing on a player always starts a fight. Only an attacker who wins collects from the tile.",
            "assumed",
        ),
        (
            "Each side may play one battle card, and rolls a die. "
            "The lower total loses the difference in health and retreats.",
            "stated",
        ),
        (f"The loser loses at least {r.minimum_damage}." if r.minimum_damage else "", "stated"),
        ("The winner takes one of the loser's crystals." if r.steal_on_win else "", "stated"),
        ("A tie is rolled again. At zero health a player is out.", "played"),
        ("Cards stay in force through a tie, and a total may go below zero.", "assumed"),
        (
            f"The loser picks a free tile exactly {count(r.retreat_distance, 'step')} away, which pays "
            "nothing until their next turn.",
            "assumed",
            "retreat_distance",
        ),
        (
            f"A fallen player's crystals {_FALLEN[r.fallen_crystals]}. Their beads and cards are gone.",
            "assumed",
            "fallen_crystals",
        ),
    ]


def _cards(r: CrystalsRules) -> list[Passage]:
    deck = deck_of(r)
    cards = [
        (
            f"{copies} × {card}{f', and {deck.dealt[card]} in each hand' if card in deck.dealt else ''}: "
            f"{deck.texts[card].rstrip('.') or 'see the added rules'}, "
            f"{'in a fight' if deck.effects.get(card, card) in BATTLE else 'on your turn'}.",
            "stated",
        )
        for card, copies in deck.copies.items()
        if copies or card in deck.dealt
    ]
    blank = JACK not in deck.effects and deck.copies.get(JACK)
    idle = f"{blank} of {sum(deck.copies.values())} cards {'does' if blank == 1 else 'do'} nothing"
    return [
        *cards,
        (f"The designer left the Jack blank, so {idle}." if blank else "", "gap"),
        (f"The holder of {a_card('K')} rolls one die for the damage, and two Kings cancel.", "assumed"),
        (
            "A 7 moves a crystal that is one step away by one step, to any tile without a crystal. "
            "An 8 is played before moving.",
            "assumed",
        ),
    ]


def _winning(r: CrystalsRules) -> list[Passage]:
    return [
        (
            f"Hold {count(r.crystals_to_win, 'crystal')}, or be the last player standing. "
            "The game ends at that moment.",
            "stated",
        )
    ]
