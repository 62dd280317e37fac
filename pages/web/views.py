"""A session as the plain data that the browser's parts draw."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from engine.bots.seating import can_search
from engine.game import AnyGame
from engine.lab.chances import chances_by_step
from engine.lab.turning_points import deciding_moments, moments_by_step
from engine.measures.metrics import measure_replay
from engine.measures.synopsis import result_in_words
from engine.offers import Offer, Prompt
from engine.replay import Replay
from engine.replay.prompts import MOST_ASKS_AHEAD, Tree, outlook, tree_of
from engine.scene import Board, Scene
from logs.formats.text.unnamed import SAY_WHOSE
from logs.live.held import held_in
from logs.live.revisions import latest_revisions
from logs.live.snapshot import Snapshot
from pages.figures.colours import ink_on, player_colour
from schema.choices import SessionStakes
from schema.lab import WinChances
from schema.session import Session

View = dict[str, Any]
RECENT_STEPS, LAST_IDS = 6, 50
_COMMON_MARKS = {"note": "Note", "finding": "Finding", "refused": "Entry that doesn't apply"}


def board_view(board: Board) -> View:
    return {
        **board._asdict(),
        "places": [place._asdict() for place in board.places],
        "arrows": [arrow._asdict() for arrow in board.arrows],
    }


def log_view(snapshot: Snapshot) -> View:
    """By this a browser tells whether the log's past has changed since it last looked."""
    return {
        "session": snapshot.session.id,
        "seq": snapshot.seq,
        "last_ids": [entry.id for entry in snapshot.session.entries[-LAST_IDS:]],
        "revisions": [revision._asdict() for revision in latest_revisions(snapshot)],
    }


def table_view(snapshot: Snapshot) -> View:
    replay = snapshot.replay
    game, (state, prompts, news) = replay.game, outlook(replay)
    recent = list(enumerate(replay.steps[-RECENT_STEPS:], max(0, len(replay.steps) - RECENT_STEPS)))
    return {
        **_setting(snapshot.session, replay),
        "round": state.round,
        "play_seq": snapshot.play_seq,
        **log_view(snapshot),
        "pad": _pad_view(replay) if prompts and not game.keeps_turns else None,
        "heading": (prompts and prompts[0].heading) or result_in_words(replay),
        "last": replay.steps[-1].text if replay.steps else "",
        "news": news,
        "stranded": sum(bool(step.refusals) for step in replay.steps),
        "held": [held._asdict() | {"asks_whose": SAY_WHOSE in held.reason} for held in held_in(replay)],
        "prompts": [_prompt_view(game, prompt) for prompt in prompts],
        "counting": [offer_view(offer) for offer in game.counting_offers(state)],
        "moment": {
            "seat": prompts[0].seat if prompts and prompts[0].offers else state.winner,
            "out": state.out,
            "scene": game.scene(state)._asdict(),
            "table": game.table_values(state),
            "unsure": game.unsure(state),
            "tracks": [game.values(state, seat) for seat in range(len(state.names))],
        },
        "recent": [(step.sentence, _finding(replay, index)) for index, step in reversed(recent)],
        "undo": snapshot.describe(*snapshot.to_undo),
        "redo": snapshot.describe(*snapshot.to_redo),
    }


def replay_view(
    session: Session,
    replay: Replay,
    chances: WinChances | None = None,
    stakes: SessionStakes | None = None,
    *,
    live: bool = True,
    photos: Mapping[str, str] | None = None,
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
                "photo": photos.get(session.entries[step.logged.key - 1].id)
                if photos and step.logged
                else None,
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
                "table": step.table,
                "unsure": step.unsure,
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
        "can_search": can_search(replay.game),
        "stakes": stakes
        and {
            "steps": [(step, moment.seat, moment.stakes) for step, moment in moments_by_step(stakes, replay)],
            "deciding": deciding_moments(stakes, replay),
            "left_out": stakes.left_out,
        },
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
        "tracks": [track.label * track.charted for track in replay.game.tracks],
        "table_tracks": [track.label * track.charted for track in replay.game.table_tracks],
    }


def _pad_view(replay: Replay) -> View:
    state, game = replay.state, replay.game
    return {
        "round": max(state.round, 1),
        "scored": [*state.tally.turns],
        "keys": [track.key for track in game.tracks],
        "lead": game.lead_track,
    }


def _prompt_view(game: AnyGame, prompt: Prompt) -> View:
    runs = max(1, MOST_ASKS_AHEAD // max(1, sum(offer.grows > 1 for offer in prompt.offers)))
    offers = [
        offer_view(offer)
        | ({"tree": _tree_view(tree_of(game, prompt, offer, [], runs))} if offer.grows else {})
        for offer in prompt.offers
    ]
    return {"heading": prompt.heading, "seat": prompt.seat, "offers": offers}


def offer_view(offer: Offer) -> View:
    plain = offer.with_questions(()) if offer.grows else offer  # its tree has them
    return {**asdict(plain), "row": offer.row.model_dump(exclude={"line"}), "grows": bool(offer.grows)}


def _tree_view(tree: Tree) -> View:
    return {"questions": [*map(asdict, tree.questions)], "nodes": tree.nodes}


def tree_view(snapshot: Snapshot, seat: int, offer_id: str, answers: list[str]) -> View | None:
    """The questions that follow these answers. None if the table offers that no longer."""
    for prompt in outlook(snapshot.replay).prompts:
        for offer in prompt.offers:
            if (prompt.seat, offer.id) == (seat, offer_id) and offer.grows:
                return _tree_view(tree_of(snapshot.replay.game, prompt, offer, answers))
    return None


def _finding(replay: Replay, index: int) -> str:
    return replay.flagged[index].message if index in replay.flagged else ""
