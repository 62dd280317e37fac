"""A session as the plain data that the browser's parts draw."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from engine.contract.picture import Board, Scene
from engine.lab.advice.chances import chances_by_step
from engine.lab.advice.turning_points import deciding_moments, moments_by_step
from engine.measures.metrics import measure_replay
from engine.replay import Replay
from engine.replay.showing import ALL, Showing
from engine.replay.step import RULE_CHANGE
from logs.live.held import held_in, may_tell_a_secret
from pages.figures.colours import ink_on, player_colour
from pages.web.space_keys import tracks_view
from schema.choices import SessionStakes
from schema.lab import WinChances
from schema.session import Session

View = dict[str, Any]
_COMMON_MARKS = {
    RULE_CHANGE: "Change of rules",
    "note": "Note",
    "finding": "Finding",
    "refused": "Entry that doesn't apply",
}


def board_view(board: Board) -> View:
    return {
        **board._asdict(),
        "places": [place._asdict() for place in board.places],
        "arrows": [arrow._asdict() for arrow in board.arrows],
        "tracks": tracks_view(board.tracks),
        "faces": [face._asdict() for face in board.faces],
    }


def _scene_changes(scenes: Iterable[Scene]) -> Iterator[View]:
    """Yield the parts of each scene that differ from the one before.

    A pile, or a place's marks, that the scene before also has is given as its index there.
    """
    before: View = {}
    for scene in map(Scene._asdict, scenes):
        changes = {name: part for name, part in scene.items() if part != before.get(name)}
        for name in changes.keys() & {"piles", "marks"}:
            indexes = {item: index for index, item in enumerate(before.get(name, ()))}
            changes[name] = [indexes.get(item, item) for item in scene[name]]
        yield changes
        before = scene


def replay_view(
    session: Session,
    replay: Replay,
    chances: WinChances | None = None,
    stakes: SessionStakes | None = None,
    *,
    live: bool = True,
    photos: Mapping[str, str] | None = None,
    show: str = ALL,
) -> View:
    steps, showing = [], Showing.of(replay, show)
    secret_notes = {held.key for held in held_in(replay) if may_tell_a_secret(held.text, replay)}
    scenes = _scene_changes(showing.scene(step.scene or Scene()) for step in replay.steps)
    for index, (step, scene) in enumerate(zip(replay.steps, scenes, strict=True)):
        finding, before = finding_at(replay, index), replay.steps[index - 1].tracks if index else ()
        is_covered = showing.face_down and step.logged and step.logged.key in secret_notes
        steps.append(
            {
                "round": step.round,
                "turn": step.turn,
                "seat": step.seat,
                "text": showing.text(step),
                "note": "An entry that was not applied." if is_covered else step.note,
                "photo": photos.get(session.entries[step.logged.key - 1].id)
                if photos and step.logged
                else None,
                "finding": finding,
                "marks": [kind for kind, _ in step.marks] + (["finding"] if finding else []),
                "shown": [tuple(shown) for shown in (step.open_shown if showing.face_down else step.shown)],
                # Only the seats whose tracks the step changed.
                "changes": {
                    seat: values
                    for seat, values in enumerate(step.tracks)
                    if before[seat : seat + 1] != (values,)
                },
                "out": step.out,
                "table": step.table,
                "unsure": step.unsure,
                "scene_changes": scene,
                "action": step.logged.row.action if step.logged else "",
                "key": step.logged.key if step.logged else 0,
            }
        )
    has_secrets = replay.status == "in progress" and any(
        step.has_secret or (step.scene and step.scene.secret_seats) for step in replay.steps
    )
    if has_secrets and showing.face_down:
        stakes = None  # they name the options, and with those the cards
    return {
        **setting_view(session, replay),
        "steps": steps,
        "start": replay.round_ends()[0],
        "live": live,
        "show": show,
        "has_secrets": has_secrets,
        "has_bots": replay.game.bots is not None,
        "marks": {**replay.game.figures.marks, **_COMMON_MARKS},
        "stale": [number for number, stale in enumerate(measure_replay(replay).stale, 1) if stale],
        "chances": chances and chances_by_step(chances, replay),
        "stakes": stakes
        and {
            "steps": [(step, moment.seat, moment.stakes) for step, moment in moments_by_step(stakes, replay)],
            "deciding": deciding_moments(stakes, replay),
            "left_out": stakes.left_out,
        },
    }


def setting_view(session: Session, replay: Replay) -> View:
    names = replay.players
    initials = [name if len(name) <= 2 else name[0].upper() for name in names]
    players = [
        {
            "name": name,
            "initials": short if initials.count(short) == 1 else f"{name[0].upper()}{seat + 1}",
            "colour": player_colour(seat),
            "ink": ink_on(player_colour(seat)),
        }
        for seat, (name, short) in enumerate(zip(names, initials, strict=True))
    ]
    return {
        "session": session.id,
        "seq": len(session.entries),
        "players": players,
        "board": board_view(replay.game.picture.board()),
        "tracks": [track.label if track.charted else "" for track in replay.game.tracks],
        "table_tracks": [track.label if track.charted else "" for track in replay.game.table_tracks],
    }


def finding_at(replay: Replay, index: int) -> str:
    return replay.flagged[index].message if index in replay.flagged else ""
