"""A session as the plain data that the browser's parts draw."""

from dataclasses import asdict
from typing import Any

from engine.lab.chances import chances_by_step
from engine.measures.metrics import measure_replay
from engine.measures.synopsis import result_in_words
from engine.offers import Prompt
from engine.replay import Replay
from engine.replay.prompts import outlook
from engine.scene import Board, Scene
from logs.live.snapshot import Snapshot
from pages.figures.colours import ink_on, player_colour
from schema.lab import WinChances
from schema.session import Session

View = dict[str, Any]
RECENT_STEPS = 6
_COMMON_MARKS = {"note": "Note", "finding": "Finding", "refused": "Entry that doesn't apply"}


def board_view(board: Board) -> View:
    return {
        **board._asdict(),
        "places": [place._asdict() for place in board.places],
        "arrows": [arrow._asdict() for arrow in board.arrows],
    }


def table_view(snapshot: Snapshot) -> View:
    replay, history = snapshot.replay, snapshot.history
    game, (state, prompts, news) = replay.game, outlook(replay)
    recent = list(enumerate(replay.steps[-RECENT_STEPS:], max(0, len(replay.steps) - RECENT_STEPS)))
    return {
        **_setting(snapshot.session, replay),
        "round": state.round,
        "play_seq": snapshot.play_seq,
        "revision": _latest_revision(snapshot),
        "heading": prompts[0].heading if prompts else result_in_words(replay),
        "last": replay.steps[-1].text if replay.steps else "",
        "news": news,
        "stranded": sum(bool(step.refusals) for step in replay.steps),
        "prompts": [_prompt_view(prompt) for prompt in prompts],
        "moment": {
            "seat": prompts[0].seat if prompts else state.winner,
            "out": state.out,
            "scene": game.scene(state)._asdict(),
            "tracks": [game.values(state, seat) for seat in range(len(state.names))],
        },
        "recent": [(step.sentence, _finding(replay, index)) for index, step in reversed(recent)],
        "undo": snapshot.describe(history.done[-1]) if snapshot.can_undo() else "",
        "redo": snapshot.describe(history.undone[-1]) if history.undone else "",
    }


def replay_view(
    session: Session, replay: Replay, chances: WinChances | None = None, *, live: bool = True
) -> View:
    steps = []
    for index, step in enumerate(replay.steps):
        finding, before = _finding(replay, index), replay.steps[index - 1].tracks if index else ()
        steps.append(
            {
                "round": step.round,
                "turn": step.turn,
                "seat": step.seat,
                "text": step.text,
                "note": step.note,
                "finding": finding,
                "marks": [kind for kind, _ in step.marks] + ["finding"] * bool(finding),
                "shown": [tuple(shown) for shown in step.shown],
                # Only the seats whose tracks the step changed.
                "changes": {
                    seat: values
                    for seat, values in enumerate(step.tracks)
                    if before[seat : seat + 1] != (values,)
                },
                "out": step.out,
                "scene": (step.scene or Scene())._asdict(),
                "key": step.logged.key if step.logged else 0,
            }
        )
    return {
        **_setting(session, replay),
        "steps": steps,
        "start": replay.round_ends()[0],
        "live": live,
        "has_bots": replay.game.bots is not None,
        "marks": {**replay.game.marks, **_COMMON_MARKS},
        "stale": [number for number, stale in enumerate(measure_replay(replay).stale, 1) if stale],
        "chances": chances and chances_by_step(chances, replay),
    }


def _setting(session: Session, replay: Replay) -> View:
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
        "board": board_view(replay.game.board()),
        "tracks": [track.label for track in replay.game.tracks],
    }


def _latest_revision(snapshot: Snapshot) -> View:
    """The last entry that changed the past, which another device's board must point out."""
    for seq, entry in zip(range(snapshot.seq, 0, -1), reversed(snapshot.session.entries), strict=True):
        if entry.kind != "add" and not snapshot.is_remark(entry):
            return {"seq": seq, "words": snapshot.describe(seq)}
    return {"seq": 0, "words": "an earlier state, from a backup"}


def _prompt_view(prompt: Prompt) -> View:
    offers = [{**asdict(offer), "row": offer.row.model_dump(exclude={"line"})} for offer in prompt.offers]
    return {"heading": prompt.heading, "seat": prompt.seat, "offers": offers}


def _finding(replay: Replay, index: int) -> str:
    return replay.flagged[index].message if index in replay.flagged else ""
