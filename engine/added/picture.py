"""The picture of a game with additions: its own, with the added rules and their marks."""

from engine.added.additions import Additions, X
from engine.contract.picture import Board, Odds, Paragraph, Picture, Scene
from engine.language import picture, wording
from engine.words import count


class AddedPicture(Picture[X]):
    def __init__(self, plain: Picture[X], added: Additions[X]) -> None:
        self.plain, self.added = plain, added

    def board(self) -> Board:
        names, board = self.added.names, self.plain.board()
        faces = {face.name: face for face in (*picture.faces(names), *board.faces)}
        return board._replace(tracks=picture.space_tracks(names), faces=(*faces.values(),))

    def odds(self) -> Odds | None:
        return self.plain.odds()

    def scene(self, state: X) -> Scene:
        scene, names = self.plain.scene(state), self.added.names
        missing = [f"misses {count(skips, 'turn')}" if skips else "" for skips in state.skips]
        remarks = [
            ", ".join(filter(None, dict.fromkeys(pair))) for pair in zip(scene.remarks, missing, strict=True)
        ]
        return scene._replace(
            remarks=tuple(remarks), marks=picture.marks(names, state), words=picture.words(names, state)
        )

    def rulebook(self) -> list[Paragraph]:
        program = self.added.program
        added = (
            *wording.dials(program),
            *wording.tracks(self.added.settings.add_tracks),
            *wording.moves(program),
            *wording.triggers(program),
            *(Paragraph("", why) for why in self.added.settings.overridden().values()),
        )
        return [
            *self.plain.rulebook(),
            *(paragraph._replace(section="Added rules") for paragraph in added),
            *wording.appendix(program),
        ]
