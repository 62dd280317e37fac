"""Crystals, as the rest of Playtrace sees it."""

from dataclasses import replace

from engine.added.game import WithAdditions
from engine.contract.actions import Action
from engine.contract.asking import END_TURN, Answer
from engine.contract.cells import Cells
from engine.contract.core import Track
from engine.contract.game import AnyGame, Game
from engine.contract.offers import Offer
from engine.contract.referee import Deed, Referee
from engine.contract.story import Flag
from engine.games.crystals import income, legal, spending
from engine.games.crystals.added.additions import CrystalsAdditions
from engine.games.crystals.added.bots import AddedCrystalsPlayout
from engine.games.crystals.bots import CrystalsBots
from engine.games.crystals.cards import UNSEEN_CARD
from engine.games.crystals.figures import FIGURES
from engine.games.crystals.grid import SOME_ENERGY, SOME_HEALING, UNKNOWN
from engine.games.crystals.holding import check_win
from engine.games.crystals.notation import NOTATION
from engine.games.crystals.offers.turn import setup_offers, telling_offers, turn_offers
from engine.games.crystals.picture import CrystalsPicture
from engine.games.crystals.referee import fights, moves, purchases, tracks
from engine.games.crystals.referee.tiles import read_tile
from engine.games.crystals.ruleset import CrystalsRules
from engine.games.crystals.sampling import CrystalsSight
from engine.games.crystals.script import BATTLE_CARD, HELD, deck_of
from engine.games.crystals.state import CrystalsState
from engine.games.crystals.step import step
from engine.language.record.rows import PHRASE, cells_of, secret_cells
from engine.words import quote
from schema.problems import Refused
from schema.row import Number

_NAMING = ("target", "choice")
_READERS = {
    "move": moves.read_move,
    "stay": moves.read_stay,
    "fight": fights.read_fight,
    "retreat": moves.read_retreat,
    "buy": purchases.read_buy,
    "heal": purchases.read_heal,
    "play": purchases.read_play,
    "crystal": moves.read_crystal,
    "suppose": moves.read_suppose,
    BATTLE_CARD: fights.read_battle_card,
}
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
    score_track = HELD
    can_fall = True
    sight = CrystalsSight()

    @classmethod
    def for_rules(cls, rules: CrystalsRules) -> AnyGame:
        return AddedCrystals(rules) if rules.has_additions else cls(rules)

    def __init__(self, rules: CrystalsRules) -> None:
        super().__init__(rules)
        self.deck = deck_of(rules)
        cards = [card for card, copies in self.deck.copies.items() if copies or card in self.deck.dealt]
        self.notation = replace(NOTATION, cards=cards).with_synonyms(rules.synonyms)
        self.referee, self.picture = CrystalsReferee(self), CrystalsPicture(rules)
        self.bots, self.figures = CrystalsBots(self, cards), FIGURES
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

    def step(self, state: CrystalsState, answer: Answer) -> bool:
        return step(state, answer)

    def begin_turn(self, state: CrystalsState, again: bool) -> None:
        income.begin_turn(state, again)
        if (state.late_round or state.story) and not again:  # a recorder may mark any round as late
            state.tally.count_options(len(legal.kinds_open(state)))

    def end_turn(self, state: CrystalsState) -> None:
        if state.fight:
            fights.flag_undecided_fight(state)
        elif state.is_charted and (state.moved or state.stayed) and not (state.over or state.out[state.seat]):
            legal.note_choice(state, END_TURN)

    def turn_is_done(self, state: CrystalsState) -> bool:
        return state.out[state.seat] or (
            (state.moved or state.stayed) and not state.fight and not state.retreat
        )

    def values(self, state: CrystalsState, seat: int) -> tuple[Number, ...]:
        return state.health[seat], state.energy[seat], state.held[seat]

    def standing(self, state: CrystalsState, seat: int) -> tuple[Number, ...]:
        return state.held[seat], state.health[seat]

    def adopt(self, state: CrystalsState) -> CrystalsState:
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
        if not new.has_additions:
            state.skips = [0] * len(state.names)  # only an added rule makes a player miss a turn
        if state.names:
            check_win(state)
        return state


class CrystalsReferee(Referee[CrystalsState]):
    def read(self, state: CrystalsState, action: str, cells: Cells) -> Deed:
        return _READERS[action](state, cells)

    def read_seat(self, cells: Cells) -> str | None:
        state = self.game.new_state()
        read_tile(state, cells, "to", or_kind=False)
        return cells.clean["to"] if cells.clean.get("to") in state.grid.names else None

    def counting_offers(self, state: CrystalsState) -> list[Offer]:
        return telling_offers(self.game, state)

    def read_observed(self, state: CrystalsState, cells: Cells, *, overrules: bool) -> Deed | None:
        return moves.read_place(state, cells, overrules=overrules)

    def setup_offers(self, state: CrystalsState) -> list[Offer]:
        return setup_offers(state)

    def offers(self, state: CrystalsState) -> list[Offer]:
        return turn_offers(state)

    def set_track(self, state: CrystalsState, seat: int, key: str, value: Number) -> None:
        _SETTERS[key](state, seat, int(value))

    def dispute(
        self, state: CrystalsState, seat: int, track: Track, computed: Number, seen: Number
    ) -> Flag | None:
        if tracks.is_beyond_the_rules(state, seat, track.key, int(computed), int(seen)):
            return None
        early = tracks.early_claim(state, seat) if track.key == "crystals" and seen == computed + 1 else None
        return early or super().dispute(state, seat, track, computed, seen)

    def unsure(self, state: CrystalsState) -> tuple[tuple[int, int], ...]:
        return state.unsure()


class AddedCrystals(WithAdditions[CrystalsRules, CrystalsState], Crystals):
    def __init__(self, rules: CrystalsRules) -> None:
        super().__init__(rules)
        added, actions = CrystalsAdditions(rules), dict(NOTATION.actions)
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
        self.add_to(Crystals(rules), added, actions, AddedCrystalsPlayout)
