"""Crystals, as the rest of Playtrace sees it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from engine.added.game import WithAdditions
from engine.contract.actions import Action
from engine.contract.asking import Answer
from engine.contract.cells import Cells
from engine.contract.counting import PLACE
from engine.contract.game import LATE_OPTIONS, AnyGame, Bots, Deed, Game, Track
from engine.contract.offers import Offer
from engine.contract.picture import Board, Breakdown, ByRound, Odds, Paragraph, Scene
from engine.contract.state import Tally
from engine.contract.story import Flag
from engine.games.crystals import income, legal, picture, sampling, spending
from engine.games.crystals.added.additions import CrystalsAdditions
from engine.games.crystals.added.bots import AddedCrystalsBots
from engine.games.crystals.bots import CrystalsBots
from engine.games.crystals.cards import UNSEEN_CARD
from engine.games.crystals.grid import SOME_ENERGY, SOME_HEALING, UNKNOWN
from engine.games.crystals.holding import check_win
from engine.games.crystals.offers.turn import setup_offers, telling_offers, turn_offers
from engine.games.crystals.referee import fights, moves, purchases, tracks
from engine.games.crystals.referee.tiles import read_tile
from engine.games.crystals.rulebook import rulebook
from engine.games.crystals.ruleset import CrystalsRules
from engine.games.crystals.script import BATTLE_CARD, deck_of
from engine.games.crystals.state import ACTIVITIES, MOVING, CrystalsState, CrystalsTally
from engine.games.crystals.step import step
from engine.language.record.rows import PHRASE, cells_of, secret_cells
from engine.words import count, quote
from schema.problems import Refused
from schema.row import Number

_FIGHT_CELLS = {
    "target": "Defender",
    "roll": "Attacker's die",
    "target_roll": "Defender's die",
    "card": "Attacker's card",
    "target_card": "Defender's card",
    "loser": "Loser",
    "damage": "Health lost",
    "loser_health": "Loser's health after",
    "to": "Tile",
}
_FIGHT_PHRASE = (
    "{player} attacks {target}[, {roll} against {target_roll}][, and {loser} loses][ {damage} health]"
)
_ACTIONS: dict[str, tuple[Action, Callable[[CrystalsState, Cells], Deed]]] = {
    "move": (
        Action(
            "Move", {"roll": "Roll", "to": "To tile"}, phrase="{player}[ rolls {roll} and] moves[ to {to}]"
        ),
        moves.read_move,
    ),
    "stay": (Action("Stay", {"to": "On tile"}, phrase="{player} stays[ on {to}]"), moves.read_stay),
    "fight": (
        Action("Fight", _FIGHT_CELLS, phrase=_FIGHT_PHRASE, players_in=("target", "loser"), implies="move"),
        fights.read_fight,
    ),
    "retreat": (
        Action("Retreat", {"to": "To tile"}, in_turn=False, phrase="{player} retreats[ to {to}]"),
        moves.read_retreat,
    ),
    "buy": (
        Action(
            "Buy a card", {"card": "Card"}, phrase="{player} buys a card[: {card}]", secret_cells=("card",)
        ),
        purchases.read_buy,
    ),
    "heal": (Action("Heal", phrase="{player} heals"), purchases.read_heal),
    "play": (
        Action(
            "Play a card",
            {"card": "Card", "target": "Crystal's tile, for a 7", "to": "Its new tile"},
            phrase="{player} plays a card[: {card}]",
        ),
        purchases.read_play,
    ),
    "crystal": (
        Action(
            "Place a crystal",
            {"to": "Tile", "roll": "Dice"},
            needs_player=False,
            in_turn=False,
            phrase="A crystal is placed[ on {to}][ by the dice {roll}]",
        ),
        moves.read_crystal,
    ),
    "suppose": (
        Action(
            "Suppose a tile",
            {"to": "Tile"},
            in_turn=False,
            phrase="Suppose that {player} is on {to}",
            by_program=True,
        ),
        moves.read_suppose,
    ),
}
_NAMING = ("target", "choice")
_SETTERS = {"health": tracks.set_health, "energy": tracks.set_energy, "crystals": tracks.set_crystals}


class Crystals(Game[CrystalsRules, CrystalsState]):
    key = "crystals"
    title = "Crystals"
    model = CrystalsRules
    is_one_game = True
    tracks = (
        Track("health", "Health"),
        Track("energy", "Beads"),
        Track("crystals", "Crystals", ceiling=1000),
    )
    actions: Mapping[str, Action] = {name: action for name, (action, _) in _ACTIONS.items()}
    synonyms: Mapping[str, tuple[str, ...]] = {
        "move": ("go", "walk", "run", "head", "land", "step", "arrive", "travel", "limp", "return"),
        "stay": ("wait", "sit", "remain", "pass", "rest"),
        "fight": ("attack", "battle", "challenge", "engage", "duel"),
        "retreat": ("flee",),
        "buy": ("purchase",),
        "play": ("use", "reveal"),
        "health": ("hp", "life", "health point", "hit point"),
        "energy": ("bead", "cube"),
        "crystals": ("gem",),
        "A": ("ace",),
        "J": ("jack",),
        "Q": ("queen",),
        "K": ("king",),
        "$": ("energy tile", "dollar"),
        "healing station": ("health station", "heal station", "healing tile", "heal tile", "health tile"),
    }
    activities = ACTIVITIES
    idle_up_to = MOVING
    marks: Mapping[str, str] = {"fight": "Fight", "claim": "Claim", "out": "Elimination"}
    breakdowns = (
        Breakdown("Fights and cards by player", "Times", ("Fights won", "Fights lost", "Cards played")),
    )
    by_round = ByRound(
        "Fights and cards in each round",
        {"bare_fights": "Fights with no card", "armed_fights": "Fights with a card", "cards_played": "Cards"},
    )
    late_ratios: Mapping[str, tuple[str, str]] = {
        "bare_fight_share": ("bare_fights", "fights"),
        "flight_share": ("flights", "moves"),
        "healing_ratio": ("healed", "lost"),
        **LATE_OPTIONS,
    }
    side_figure = "bare_fight_share"
    can_fall = True
    observed_cells: Mapping[str, str] = {PLACE: "Tile"}
    seat_label = "Corner"
    bots: type[Bots[CrystalsState]] = CrystalsBots
    milestone_words = "a crystal taken or changing hands, or a player going out"
    drought_words = "Nothing changed hands"
    late_words = "The last crystal went"

    @classmethod
    def for_rules(cls, rules: CrystalsRules) -> AnyGame:
        return AddedCrystals(rules) if rules.has_additions else cls(rules)

    def __init__(self, rules: CrystalsRules) -> None:
        super().__init__(rules)
        self.deck = deck_of(rules)
        grid = self.grid = rules.grid
        self.seat_places = tuple(grid.names[tile] for tile in grid.corners)
        self._energy_tiles = frozenset([SOME_ENERGY, *map(grid.names.index, rules.energy_tiles)])
        self._healing_tiles = frozenset([SOME_HEALING, *map(grid.names.index, rules.healing_tiles)])

    def new_state(self) -> CrystalsState:
        return CrystalsState(
            rules=self.rules,
            cards=self.deck,
            grid=self.grid,
            energy_tiles=self._energy_tiles,
            healing_tiles=self._healing_tiles,
            unplaced=self.rules.crystals,
            pile=sum(self.deck.copies.values()),
        )

    def read_seat(self, cells: Cells) -> str | None:
        read_tile(self.new_state(), cells, "to", or_kind=False)
        return cells.clean["to"] if cells.clean.get("to") in self.grid.names else None

    def add_player(self, state: CrystalsState, place: str | None) -> None:
        tile = self.grid.names.index(place) if place else UNKNOWN
        if state.story and place and (tile not in self.grid.corners or tile in state.tile):
            state.story.flag(f"Each player starts on a corner of their own, which {place} is not.")
        state.tile.append(tile)
        state.health.append(self.rules.start_health)
        state.energy.append(0)
        state.held.append(0)
        state.hands.append([card for card, copies in self.deck.dealt.items() for _ in range(copies)])
        state.sitting.append({})
        state.paid.append(False)
        for _ in range(self.rules.starting_cards):
            spending.draw(state, len(state.hands) - 1, UNSEEN_CARD)

    def read(self, state: CrystalsState, action: str, cells: Cells) -> Deed:
        return _ACTIONS[action][1](state, cells)

    def step(self, state: CrystalsState, answer: Answer) -> bool:
        return step(state, answer)

    def redeal(self, state: CrystalsState, seat: int, rng: Random) -> None:
        sampling.redeal(state, seat, rng)

    def face_down(self, state: CrystalsState, but: int) -> CrystalsState | None:
        return sampling.face_down(state, but)

    def begin_turn(self, state: CrystalsState, again: bool) -> None:
        income.begin_turn(state, again)
        if (state.late_round or state.story) and not again:  # a recorder may mark any round as late
            state.tally.count_options(len(legal.kinds_open(state)))

    @property
    def name(self) -> str:
        return self.title

    @property
    def score_track(self) -> int:
        return [track.key for track in self.tracks].index("crystals")

    def kinds_open(self, state: CrystalsState) -> list[str]:
        return legal.kinds_open(state)

    def end_turn(self, state: CrystalsState) -> None:
        if state.fight:
            fights.flag_undecided_fight(state)

    def turn_is_done(self, state: CrystalsState) -> bool:
        return state.out[state.seat] or (
            (state.moved or state.stayed) and not state.fight and not state.retreat
        )

    def setup_offers(self, state: CrystalsState) -> list[Offer]:
        return setup_offers(state)

    def offers(self, state: CrystalsState) -> list[Offer]:
        return turn_offers(state)

    def counting_offers(self, state: CrystalsState) -> list[Offer]:
        return telling_offers(self, state)

    def unsure(self, state: CrystalsState) -> tuple[tuple[int, int], ...]:
        return state.unsure()

    def read_observed(self, state: CrystalsState, cells: Cells, *, overrules: bool) -> Deed | None:
        return moves.read_place(state, cells, overrules=overrules)

    def values(self, state: CrystalsState, seat: int) -> tuple[Number, ...]:
        return state.health[seat], state.energy[seat], state.held[seat]

    def dispute(
        self, state: CrystalsState, seat: int, track: Track, computed: Number, seen: Number
    ) -> Flag | None:
        if tracks.is_beyond_the_rules(state, seat, track.key, int(computed), int(seen)):
            return None
        early = tracks.early_claim(state, seat) if track.key == "crystals" and seen == computed + 1 else None
        return early or super().dispute(state, seat, track, computed, seen)

    def set_track(self, state: CrystalsState, seat: int, key: str, value: Number) -> None:
        _SETTERS[key](state, seat, int(value))

    def standing(self, state: CrystalsState, seat: int) -> tuple[Number, ...]:
        return state.held[seat], state.health[seat]

    def move_names(self) -> list[str]:
        return [legal.MOVE, legal.STAY, legal.BUY, legal.HEAL, *self.card_names()]

    def card_names(self) -> list[str]:
        return [card for card, copies in self.deck.copies.items() if copies or card in self.deck.dealt]

    def late_remarks(self, late: Sequence[Tally]) -> list[str]:
        rounds = [tally for tally in late if isinstance(tally, CrystalsTally)]
        fights, bare = sum(tally.fights for tally in rounds), sum(tally.bare_fights for tally in rounds)
        return [f"Of {count(fights, 'late fight')}, {bare} used no card."] if fights else []

    def rulebook(self) -> list[Paragraph]:
        return rulebook(self.rules)

    def board(self) -> Board:
        return picture.board(self.rules)

    def scene(self, state: CrystalsState) -> Scene:
        return picture.scene(state)

    def odds(self) -> Odds:
        return picture.odds(self.rules)

    def cures(self) -> list[tuple[str, Any]]:
        rules = self.rules
        return [
            ("steal_on_win", not rules.steal_on_win),
            ("crystals_to_win", rules.crystals_to_win - 1),
            ("card_cost", rules.card_cost - 1),
            ("card_cost", rules.card_cost - 2),
            ("heal_cost", rules.heal_cost + 1),
            ("sudden_death_round", 12),
            ("sudden_death_round", 20),
            ("minimum_damage", rules.minimum_damage + 3),
            ("starting_cards", rules.starting_cards + 2),
            ("crystal_income", "passive"),
            ("crystal_income", "per_crystal"),
            ("fallen_crystals", "dropped"),
            ("jack_effect", "K"),
        ]

    def adopt(self, state: CrystalsState) -> None:
        old, new = state.rules, self.rules
        if (old.rows, old.columns, old.crystals) != (new.rows, new.columns, new.crystals):
            raise Refused(
                "A game in progress keeps its board's size and its number of crystals. "
                "Choose rules that share them."
            )
        in_play = {card for cards in (*state.hands, state.discards) for card in cards}
        if lacking := in_play - {*self.deck.spellings.values()}:
            raise Refused(
                f"A game in progress keeps its cards, and these rules have no {quote(min(lacking))}."
            )
        state.drop_additions()
        before, state.cards = sum(state.stock().values()), self.deck
        state.pile = max(0, state.pile + sum(state.stock().values()) - before)
        state.rules, state.grid, state.closed = new, self.grid, frozenset()
        state.energy_tiles, state.healing_tiles = self._energy_tiles, self._healing_tiles
        if state.names:
            check_win(state)


class AddedCrystals(WithAdditions[CrystalsRules, CrystalsState], Crystals):
    bots = AddedCrystalsBots

    def __init__(self, rules: CrystalsRules) -> None:
        super().__init__(rules)
        added, actions = CrystalsAdditions(rules), dict(Crystals.actions)
        of_a_turn, asking = (
            cells_of(added.program, *moves) for moves in (added.turn_cards, added.fight_cards)
        )
        secrets = secret_cells(added.program, *added.turn_cards, *added.fight_cards)
        if of_a_turn:
            cells = {**actions["play"].cells, **of_a_turn, "target": "Target"}
            actions["play"] = Action(
                "Play a card",
                cells,
                phrase=actions["play"].phrase + PHRASE,
                players_in=_NAMING,
                secret_cells=secrets,
            )
        if added.fight_cards:
            phrase = "{player} plays {card}" + PHRASE
            cells = {"card": "Card", **asking}
            actions[BATTLE_CARD] = Action(
                "Battle card", cells, in_turn=False, phrase=phrase, players_in=_NAMING, secret_cells=secrets
            )
        self.add_to(Crystals(rules), added, actions)

    def read_own(self, state: CrystalsState, action: str, cells: Cells) -> Deed:
        if action == BATTLE_CARD:
            return fights.read_battle_card(state, cells)
        return super().read_own(state, action, cells)
