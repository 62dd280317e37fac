"""A session that is being recorded, as the plain data that the tap board draws."""

import random
from collections.abc import Sequence
from dataclasses import asdict

from engine.contract.game import AnyGame
from engine.contract.offers import Offer, Prompt
from engine.measures.synopsis import result_in_words
from engine.replay import Replay
from engine.replay.prompts import MOST_ASKS_AHEAD, Tree, tree_of
from engine.replay.showing import Showing
from engine.replay.step import Step, round_name
from logs.formats.shorthand.unnamed import SAY_WHOSE
from logs.live.held import held_in, is_held, may_tell_a_secret
from logs.live.revisions import latest_revisions
from logs.live.snapshot import Snapshot
from pages.web.views import View, finding_at, setting_view

RECENT_STEPS, LAST_IDS = 6, 50


def log_view(snapshot: Snapshot) -> View:
    """Describe the log, so that a browser can tell whether its past has changed since it last looked."""
    return {
        "session": snapshot.session.id,
        "seq": snapshot.seq,
        "last_ids": [entry.id for entry in snapshot.session.entries[-LAST_IDS:]],
        "revisions": [revision._asdict() for revision in latest_revisions(snapshot)],
    }


def table_view(snapshot: Snapshot, show: str = "") -> View:
    """The view itself is face down, and a browser may keep it. What it asked to `show` comes beside that."""
    replay = snapshot.replay
    play = play_view(replay, Showing.of(replay))
    return {
        **setting_view(snapshot.session, replay),
        **log_view(snapshot),
        **play,
        "shown": {"show": show, **play_view(replay, Showing.of(replay, show))} if show else None,
        "actions": [*replay.game.notation.actions],
        "play_seq": snapshot.play_seq,
        "pad": _pad_view(replay) if play["prompts"] and not replay.game.referee.keeps_turns else None,
        "stranded": sum(bool(step.refusals) for step in replay.steps),
        "held": [
            held._asdict()
            | {"asks_whose": SAY_WHOSE in held.reason, "is_secret": may_tell_a_secret(held.text, replay)}
            for held in held_in(replay)
        ],
        "undo": snapshot.describe(*snapshot.to_undo),
        "redo": snapshot.describe(*snapshot.to_redo),
    }


def play_view(replay: Replay, showing: Showing) -> View:
    """Return the parts of the table's view that could give a hidden card away."""
    game, (state, prompts, news) = replay.game, showing.outlook(replay)
    recent = list(enumerate(replay.steps[-RECENT_STEPS:], max(0, len(replay.steps) - RECENT_STEPS)))
    scene = game.picture.scene(state)
    return {
        "round": state.round,
        "heading": (prompts and prompts[0].heading) or result_in_words(replay),
        "last": _told(replay.steps[-1], showing) if replay.steps else "",
        "news": news,
        "prompts": [_prompt_view(game, prompt) for prompt in prompts],
        "counting": [offer_view(offer) for offer in showing.counting_offers(game, state)],
        "secret_seats": scene.secret_seats if replay.status == "in progress" else (),
        "moment": {
            "seat": prompts[0].seat if prompts and prompts[0].offers else state.winner,
            "out": state.out,
            "scene": showing.scene(scene)._asdict(),
            "table": game.table_values(state),
            "unsure": game.referee.unsure(state),
            "tracks": [game.values(state, seat) for seat in range(len(state.names))],
        },
        "recent": [
            (f"{round_name(step.round)}: {_told(step, showing)}", finding_at(replay, index))
            for index, step in reversed(recent)
        ],
    }


def _told(step: Step, showing: Showing) -> str:
    return (
        "An entry is kept, but not applied."
        if step.logged and is_held(step.logged.row)
        else showing.text(step)
    )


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
    return {
        "heading": prompt.heading,
        "seat": prompt.seat,
        "offers": offers,
        "is_face_down": prompt.is_face_down,
    }


def offer_view(offer: Offer) -> View:
    plain = offer.with_questions(()) if offer.grows else offer  # its tree has them
    return {**asdict(plain), "row": offer.row.model_dump(exclude={"line"}), "grows": bool(offer.grows)}


def _tree_view(tree: Tree) -> View:
    return {"questions": [*map(asdict, tree.questions)], "nodes": tree.nodes}


def _growing(replay: Replay, showing: Showing, seat: int, offer_id: str) -> tuple[Prompt, Offer] | None:
    for prompt in showing.outlook(replay).prompts:
        for offer in prompt.offers:
            if (prompt.seat, offer.id) == (seat, offer_id) and offer.grows:
                return prompt, offer
    return None


def tree_view(replay: Replay, show: str, seat: int, offer_id: str, answers: Sequence[str]) -> View | None:
    """Return the questions that follow these answers, or None if the table no longer makes that offer."""
    found = _growing(replay, Showing.of(replay, show), seat, offer_id)
    return found and _tree_view(tree_of(replay.game, *found, answers))


def drawn_card(replay: Replay, seat: int, offer_id: str, answers: Sequence[str]) -> str | None:
    """The server draws by chance where the cards are face down, since only it knows what the pile holds."""
    if not (found := _growing(replay, Showing(), seat, offer_id)):
        return None
    prompt, offer = found
    question = replay.game.referee.next_question(prompt.state, offer, answers)
    if not question or question.kind != "draw" or not question.options:
        return None
    return random.choices(question.options, [option.weight for option in question.options])[0].value
