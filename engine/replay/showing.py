"""How much of a game's hidden cards a screen shows."""

from typing import NamedTuple, Self

from engine.contract.game import AnyGame
from engine.contract.offers import Offer
from engine.contract.picture import Scene
from engine.contract.state import NOBODY, State
from engine.replay.prompts import Outlook, outlook
from engine.replay.replay import Replay
from engine.replay.step import Step, round_name

ALL = "all"


class Showing(NamedTuple):
    face_down: bool = False
    viewer: int = NOBODY  # the seat whose sight it has if face down; NOBODY is an onlooker

    @classmethod
    def of(cls, replay: Replay, asked: str = "") -> Self:
        """Show only what was `asked` for, a seat's number or ALL, until the game is finished."""
        if asked == ALL or replay.status != "in progress":
            return cls()
        seats = {str(seat): seat for seat in range(len(replay.players))}
        return cls(face_down=True, viewer=seats.get(asked, NOBODY))

    def text(self, step: Step) -> str:
        return step.open_text if self.face_down else step.text

    def sentence(self, step: Step) -> str:
        return f"{round_name(step.round)}: {self.text(step)}"

    def scene(self, scene: Scene) -> Scene:
        return scene.view(self.viewer) if self.face_down else scene

    def counting_offers(self, game: AnyGame, state: State) -> list[Offer]:
        covered = game.sight.view(state, self.viewer) if self.face_down else None
        return game.referee.counting_offers(covered or state)

    def outlook(self, replay: Replay) -> Outlook:
        ahead = outlook(replay, face_down=self.face_down, viewer=self.viewer)
        return ahead._replace(news=ahead.open_news) if self.face_down else ahead
