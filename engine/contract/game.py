"""A game, as the rest of Playtrace sees it: a core, and a part for each kind of caller."""

from functools import cached_property
from typing import Any, ClassVar

from engine.contract.asking import Answer
from engine.contract.bots import Bots
from engine.contract.core import Core, R
from engine.contract.figures import NOT_RECORDED, Figures
from engine.contract.notation import Notation
from engine.contract.picture import Picture
from engine.contract.referee import Referee, step_by_offers
from engine.contract.state import S
from schema.ruleset import Ruleset


class Game(Core[R, S]):
    """One ruleset of one game. It must set `notation` and `referee`, and the other parts have defaults."""

    key: ClassVar[str]  # what a ruleset's `game` calls it
    title: ClassVar[str]
    model: ClassVar[type[Ruleset]]
    is_one_game: ClassVar[bool] = False  # all its rulesets are versions of the game of that title

    notation: Notation  # for sheets and shorthand
    referee: Referee[S]  # for the replay and the recorder
    picture: Picture[S] = Picture()  # for the pages

    @cached_property
    def bots(self) -> Bots[S] | None:
        """The part for the lab. It is None if the game has nothing for bots to play."""
        return Bots(self)

    @cached_property
    def figures(self) -> Figures:
        """The part for the dashboards."""
        labels = (action.label for action in self.notation.actions.values() if action.in_turn)
        return Figures(activities=(NOT_RECORDED, *labels))

    @classmethod
    def for_rules(cls, rules: Any) -> "AnyGame":
        """Return the game that plays these rules, which may be of another class than this one."""
        return cls(rules)

    @property
    def name(self) -> str:
        """What people call the game, whatever its version."""
        return self.title if self.is_one_game else self.rules.id.partition("+")[0]

    def step(self, state: S, answer: Answer) -> bool:
        """Put one of the referee's offers to the referee. A step of the game's own is far quicker."""
        return step_by_offers(self.referee, state, answer)


AnyGame = Game[Any, Any]
