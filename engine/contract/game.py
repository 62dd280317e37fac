"""The contract between a game and everything else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from engine.contract.actions import COMMON_ACTIONS, Action
from engine.contract.agenda import Agenda
from engine.contract.asking import Answer, Ask, Unanswered, in_order, step_by_offers
from engine.contract.bots import RANDOM, Bots, Choosers
from engine.contract.cells import Cells
from engine.contract.counting import counting_offers
from engine.contract.offers import Offer, Question
from engine.contract.picture import Board, Breakdown, ByRound, Odds, Paragraph, Scene
from engine.contract.state import State, Tally
from engine.contract.story import Flag
from engine.words import fold
from schema.limits import MAX_PLAYERS
from schema.problems import Refused
from schema.row import Number
from schema.ruleset import Ruleset

__all__ = ["Action", "AnyGame", "Bots", "Deed", "Game", "Track"]

R = TypeVar("R", bound=Ruleset)
S = TypeVar("S", bound=State)


LATE_OPTIONS = {"late_options": ("options", "turns_with_options")}  # for a game that counts them


class Track(NamedTuple):
    """A number that the game keeps for each player."""

    key: str  # its column in a sheet
    label: str
    floor: Number | None = 0  # a lower value stops here
    ceiling: Number | None = None  # a higher value is refused
    whole: bool = True
    charted: bool = True


class Deed(NamedTuple):
    """A row that has been read. Applying it may raise findings. If it refuses, it has changed nothing."""

    apply: Callable[[], None]
    needs_new_turn: bool = False  # the turn in progress has no room left for it
    before_turn: Callable[[], None] | None = None


class Game(ABC, Generic[R, S]):
    """One ruleset of one game. Dice and draws are inputs, so every method is deterministic."""

    key: ClassVar[str]
    title: ClassVar[str]
    model: ClassVar[type[Ruleset]]
    is_one_game: ClassVar[bool] = False  # all its rulesets are versions of the game of that title

    tracks: tuple[Track, ...]
    table_tracks: tuple[Track, ...] = ()  # numbers that belong to no player
    lead_track = 0  # the one to show first, of many
    actions: Mapping[str, Action]
    activities: tuple[str, ...]  # what a turn is spent on, least eventful first; 0 is unrecorded
    idle_up_to: int | None = None  # the last activity that counts as idle; None if it has no use
    marks: Mapping[str, str] = {}  # kinds of moment that charts mark and the replay jumps to
    breakdowns: tuple[Breakdown, ...] = ()
    by_round: ByRound = ByRound("Cards in each round", {"cards_played": "Cards"})
    # Figures of this game's own, as (part, whole) of two of its tally's fields over the late game.
    late_ratios: Mapping[str, tuple[str, str]] = {}
    side_figure = ""  # the one that best shows what a cure leaves uncured
    seat_places: tuple[str, ...] = ()  # where a player may start, if there is a choice
    seat_label = "Starts on"
    bots: type[Bots[S]] | None = None
    agenda: Agenda[S] | None = None
    can_fall = False  # whether a player can be out before the end
    takes_newcomers = False  # whether a player may join or leave once play has begun
    most_seats = MAX_PLAYERS
    lowest_wins = False
    shares_wins = False  # whether several may win together
    observed_cells: Mapping[str, str] = {}  # what the table's word may set besides tracks
    word_cells: tuple[str, ...] = ()  # those in which "-" and "None" may be answers
    # Other words for an action, track, card or place, by its name in a sheet. Text is read with them.
    synonyms: Mapping[str, tuple[str, ...]] = {}
    keeps_turns = True  # False if a passed-over turn means nothing, as on a score pad
    milestone_words = "a new best on the lead track"
    drought_words = "Nobody set a new best"
    late_words = ""  # what happens in the round before the late game begins

    def __init__(self, rules: R) -> None:
        self.rules = rules
        if listed := getattr(rules, "synonyms", None):
            own = self.synonyms
            self.synonyms = {**own, **{name: (*own.get(name, ()), *words) for name, words in listed.items()}}

    @classmethod
    def for_rules(cls, rules: Any) -> "AnyGame":
        return cls(rules)

    @cached_property
    def all_actions(self) -> Mapping[str, Action]:
        """The game's own, and the common ones whose names it leaves free."""
        taken = set(map(fold, self.actions))
        common = {
            name: action._replace(cells=self.observed_cells) if action.states_tracks else action
            for name, action in COMMON_ACTIONS.items()
            if fold(name) not in taken
        }
        return {**self.actions, **common}

    @cached_property
    def _action_spellings(self) -> dict[str, str]:
        return {fold(name): name for name in self.all_actions}

    @property
    def name(self) -> str:
        """What people call the game, whatever its version."""
        return self.rules.id.partition("+")[0]

    @property
    def score_track(self) -> int:
        """The place in `tracks` of a player's final score."""
        return self.lead_track

    @property
    def final_action(self) -> str:
        """The row that states final scores. A game may have taken its name."""
        return (
            "final" if self.all_actions.get("final") is not None and "final" not in self.actions else "adjust"
        )

    def score_of(self, state: S, seat: int) -> Number | None:
        """None while it is unknown."""
        is_known = (
            self.tracks
            and (state.round or seat in state.stated)
            and (seat, self.score_track) not in self.unsure(state)
        )
        return self.values(state, seat)[self.score_track] if is_known else None

    def max_players(self) -> int:
        return int(self.rules.max_players)

    def after_table_change(self, state: S, *, has_stopped: bool = False) -> None:
        """Somebody has joined or left, or the table has stopped."""
        return

    def action_called(self, text: str) -> str:
        """An action's name in its clean spelling; other text as it is."""
        return self._action_spellings.get(fold(text), text)

    @abstractmethod
    def new_state(self) -> S:
        """The table before anyone is seated."""

    @abstractmethod
    def add_player(self, state: S, place: str | None) -> None:
        """Give the last name in `state.names` its tracks and its starting place."""

    @abstractmethod
    def read(self, state: S, action: str, cells: Cells) -> Deed:
        """Read one of `actions` without changing the state. Refusals go to `cells`."""

    @abstractmethod
    def begin_turn(self, state: S, again: bool) -> None:
        """Start the turn of `state.seat`. If `again`, its income has been paid already."""

    @abstractmethod
    def turn_is_done(self, state: S) -> bool:
        """Whether the recorder should be shown the next player."""

    @abstractmethod
    def offers(self, state: S) -> list[Offer]:
        """What may be entered in the turn in progress. None of it raises a finding."""

    @abstractmethod
    def values(self, state: S, seat: int) -> tuple[Number, ...]:
        """A player's tracks, in the order of `tracks`."""

    @abstractmethod
    def set_track(self, state: S, seat: int, key: str, value: Number) -> None:
        """Take the table's word for a track, with all that follows from it."""

    @abstractmethod
    def standing(self, state: S, seat: int) -> tuple[Number, ...]:
        """The greatest standing leads."""

    @abstractmethod
    def rulebook(self) -> list[Paragraph]:
        """The rules in words, from the settings."""

    def step(self, state: S, answer: Answer) -> bool:
        """Play one row of the turn in progress, asking for each die, draw and choice.

        False if the turn had no more to play. The state must have no unknowns: see `redeal`.
        """
        return step_by_offers(self, state, answer)

    def redeal(self, state: S, seat: int, rng: Random) -> None:
        """Deal again what a seat can't know. For NOBODY, that is only what the log leaves unknown."""
        return

    def face_down(self, state: S, but: int) -> S | None:
        """A copy in which every card that the seat `but` can't see is unseen. None if nothing is secret."""
        return None

    def next_ask(self, state: S, answers: Iterable[Any]) -> Ask | None:
        """What the next row asks after these answers; None if it needs no more. The state is unchanged."""
        trial = state.copy()
        trial.story = None
        try:
            self.step(trial, in_order(answers))
        except Unanswered as unanswered:
            return unanswered.ask
        return None

    def next_question(self, state: S, offer: Offer, answers: Sequence[str]) -> Question | None:
        """Of an offer that `grows`, after these answers. None if its row is complete."""
        return None

    def counting_offers(self, state: S) -> list[Offer]:
        """Rows by which the table tells what the rules can't. They are part of no turn."""
        return counting_offers(self, state)

    def mixes(self) -> Mapping[str, tuple[str, ...]]:
        """The ways of filling a table with bots: each is the styles that its seats are drawn from."""
        return self.bots.mixes if self.bots else {}

    def styles(self) -> list[str]:
        """Every quick bot that can be seated."""
        named = dict.fromkeys(style for mix in self.mixes().values() for style in mix)
        return [
            *named,
            *[RANDOM] * (RANDOM not in named and bool(self.bots and issubclass(self.bots, Choosers))),
        ]

    def move_names(self) -> list[str]:
        """The actions and cards that a player may choose among."""
        return [name for name, action in self.actions.items() if action.in_turn]

    def card_names(self) -> list[str]:
        """Those of `move_names` that are held until they are played."""
        return []

    def kinds_open(self, state: S) -> list[str]:
        """The kinds of action that `late_options` counts, as a turn begins."""
        return []

    def position(self, state: S) -> Hashable | None:
        """Equal for states from which the game goes on alike. It lets a search solve small games."""
        return None

    def table_values(self, state: S) -> tuple[Number, ...]:
        return ()

    def unsure(self, state: S) -> tuple[tuple[int, int], ...]:
        """The (seat, track) of each number that something unseen may have changed. NOBODY is the table."""
        return ()

    def read_observed(self, state: S, cells: Cells, *, overrules: bool) -> Deed | None:
        """Read a row's `observed_cells`."""
        return None

    def read_seat(self, cells: Cells) -> str | None:
        """The starting place that a seat row names."""
        return None

    def setup_offers(self, state: S) -> list[Offer]:
        """What must be entered before the first turn."""
        return []

    def end_turn(self, state: S) -> None:
        """Close the turn in progress, flagging whatever it left undone."""
        return

    def turns_to_miss(self, state: S, seat: int) -> int:
        return 0

    def miss_turn(self, state: S, seat: int) -> None:
        """Use up one of `turns_to_miss`."""
        return

    def dispute(self, state: S, seat: int, track: Track, computed: Number, seen: Number) -> Flag | None:
        """The finding for a track that the table had otherwise; None if the rules can't tell."""
        return Flag(
            f"The table had {state.owner(seat)} {track.label.lower()} at {seen}, but the rules give "
            f"{computed}.",
            seat,
        )

    def leaders(self, state: S) -> list[int]:
        """Who would win if the table stopped now. Empty if only the game's own ending decides that."""
        return []

    def late_round(self, state: S) -> int | None:
        return state.late_round

    def late_remarks(self, late: Sequence[Tally]) -> list[str]:
        """Sentences on the late rounds, for a session's summary."""
        return []

    def board(self) -> Board:
        return Board()

    def scene(self, state: S) -> Scene:
        return Scene()

    def odds(self) -> Odds | None:
        return None

    def cures(self) -> list[tuple[str, Any]]:
        """Single changes of a setting that the search for a cure should try."""
        return []

    def adopt(self, state: S) -> None:
        """Carry on under these rules a game that began under others."""
        raise Refused(f"{self.title} can't change its rules in the middle of a game.")


AnyGame = Game[Any, Any]
