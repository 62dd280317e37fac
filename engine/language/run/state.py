"""The state that rules work on. It holds only data, so that it can be copied and sent to a worker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from engine.contract.state import NEVER_TAKEN_BACK, State
from engine.language.parts.limits import MOST_STEPS_IN_A_GAME
from engine.language.parts.values import Card, Pile, Player
from engine.language.run.journal import Journal, Movement
from engine.language.run.stacks import Stack
from schema.row import Number

Policy = Callable[["ScriptState", Player, Sequence[Any], str, str], Any]  # options, asking, question


def _unset(*_: object) -> Any:
    raise AssertionError("nobody is there to answer")


@dataclass(slots=True, kw_only=True)
class ScriptState(State):
    values: list[list[Any]] = field(default_factory=list)  # by seat, then track
    table: list[Any] = field(default_factory=list)
    on_spaces: list[list[Any]] = field(default_factory=list)  # by track, then space
    pieces: list[list[list[Any]]] = field(default_factory=list)  # by seat, then track, then space
    on_cards: dict[object, list[Any]] = field(default_factory=dict)  # by a copy's token, once one is set
    places: list[Any] = field(default_factory=list)
    piles: list[Pile] = field(default_factory=list)
    stacks: dict[int, Stack] = field(default_factory=dict)  # of the piles that have a top or a bottom
    players: list[Player] = field(default_factory=list)  # those still in; replaced, never changed
    # The first two cards that came into each seat's pile with `role`, each with that seat.
    role_cards: tuple[tuple[int, Any], ...] = ()

    phase: int = 0
    phase_name: str | None = None  # once the turn has come to its actions
    actions_left: float = 0  # in this phase
    actions_taken: int = 0
    turns_taken: int = 0  # in this round
    turn_ended: bool = False
    winding_up: bool = False  # the game has ended, but for its last triggers
    fell: bool = False  # the rule that is running has put somebody out
    best: Number = 0  # the best standing that anybody has had
    bonus: Any = 0  # what a rule hands back to the game that it was added to
    moment: tuple[Any, ...] = ()  # what that game gives a card that has a `when`

    steps: int = field(default=0, metadata=NEVER_TAKEN_BACK)
    limit: int = 0  # of the rule that is running
    budget: int = MOST_STEPS_IN_A_GAME
    depth: int = 0  # of cards that play cards
    asking: str = ""
    is_a_trial: bool = False  # every question is put, even one that leaves no choice

    # What only a log with gaps needs.
    pools: dict[int, list[Card]] = field(default_factory=dict)
    unsure_of: frozenset[str] = frozenset()  # about the order of play, by the names of effects
    may_skip: frozenset[int] = frozenset()
    may_be_out: frozenset[int] = frozenset()
    is_absent: bool = False  # the turn in progress may not have been played at all
    is_repeat: bool = False  # the log has given a player the same turn twice
    was_made_unsure: bool = False
    # A card with no rule was played: ever, and since the last move, so that the table may say what it did.
    has_unruled_effects: bool = False
    awaits_effects: bool = False
    unconfirmed: frozenset[tuple[int, str]] = frozenset()  # the seats' tracks that it may have changed

    # From which a seat's knowledge is worked out. None where nobody will ask for it.
    journal: Journal | None = field(default=None, repr=False, compare=False)

    # In a copy whose secret cards are unseen, the state as it truly is.
    face_up: "ScriptState | None" = field(default=None, repr=False)
    is_face_down: bool = False  # so the table isn't asked for what the true state may know

    # Who answers: an asker for a step, and the rest for bots that play on alone.
    asker: Any = field(default=None, repr=False, metadata=NEVER_TAKEN_BACK)
    random: Callable[[], float] = field(default=_unset, repr=False, metadata=NEVER_TAKEN_BACK)
    policies: Sequence[Policy] = field(default=(), repr=False, metadata=NEVER_TAKEN_BACK)

    def copy(self) -> Self:
        twin = self.copy_common()
        twin.values, twin.on_spaces = [*map(list.copy, self.values)], [*map(list.copy, self.on_spaces)]
        twin.table, twin.places = self.table.copy(), self.places.copy()
        twin.players, twin.piles = self.players.copy(), [*map(copy_of, self.piles)]
        twin.pools = {pool: cards.copy() for pool, cards in self.pools.items()} if self.pools else {}
        twin.stacks = self.stacks.copy()
        twin.on_cards = (
            {copy: values.copy() for copy, values in self.on_cards.items()} if self.on_cards else {}
        )
        twin.pieces = [[*map(list.copy, own)] for own in self.pieces] if self.pieces else []
        twin.asker, twin.random, twin.policies = None, _unset, ()
        return twin

    def note_role(self, seat: int, cards: Sequence[Any]) -> None:
        wanted = 2 - sum(owner == seat for owner, _ in self.role_cards)
        self.role_cards += tuple((seat, card) for card in cards[:wanted])

    def note(self, movement: Movement) -> None:
        if self.journal is not None:
            self.journal = Journal(self.journal, movement)


def new_pile(at: int, cards: Sequence[Any]) -> Pile:
    pile = Pile(cards)
    pile.at = at
    return pile


def copy_of(pile: Pile) -> Pile:
    twin = type(pile)(list.copy(pile))
    twin.at = pile.at
    return twin
