"""A ruleset's rules as text, with a game played beside them."""

import json
import time
from functools import lru_cache
from typing import Any

import streamlit as st

from engine.bots.playing import house_rules_ignored, usual_players
from engine.lab.experiments.first_look import GAMES, FirstLook, first_look
from engine.lab.statistics.comparison import share_in_words, wins_in_words, with_interval
from engine.replay import Replay
from engine.rulesets import game_for, thaw
from engine.rulesets.mistake_lines import line_of
from engine.words import count, listing
from pages.figures.tables import html_table
from pages.parts import components
from pages.parts.components import component_key
from pages.parts.forms import Form
from pages.parts.text import plain
from pages.web.views import replay_view
from schema.problems import Refusal
from schema.ruleset import Ruleset
from schema.session import Session

SECONDS_FOR_QUICK_GAMES = 3
MOST_WARNINGS = 5
TEXT = "text"


def code_editor(
    form: Form, text: str, names: list[tuple[str, str]], problem: Refusal | None, slips: list[Refusal]
) -> None:
    """Draw the editor. It completes `names`, which are those of the rules as they last could be read."""
    key = form.key("editor")

    def take_typing() -> None:
        form.hold(TEXT, st.session_state[component_key(key)]["typed"]["text"])

    mistake = problem and {"line": line_of(text, problem), "message": problem.message}
    view = {
        "text": text,
        "label": "The rules, as text",
        "names": names,
        "mistake": mistake,
        "warnings": [
            {"line": line_of(text, slip), "message": slip.message} for slip in slips[:MOST_WARNINGS]
        ],
    }
    components.code(view, key, take_typing)


def look_at(rules: Ruleset) -> FirstLook | None:
    """Return what a few quick games show of the rules, or None for a game that bots can't play."""
    return (
        _look(rules.model_copy(update={"id": "draft", "why": ""}).model_dump_json())
        if game_for(rules).bots
        else None
    )


@lru_cache(maxsize=16)
def _look(frozen: str) -> FirstLook:
    game, until = game_for(thaw(json.loads(frozen))), time.monotonic() + SECONDS_FOR_QUICK_GAMES
    return first_look(game, usual_players(game), lambda: time.monotonic() < until)


def show_look(rules: Ruleset, look: FirstLook) -> None:
    st.subheader("A first look :violet-badge[Simulated]", anchor=False)
    if rules.unfollowed():
        st.warning(plain(house_rules_ignored(rules)))
    if result := look.result:
        few = f", all that fit in {SECONDS_FOR_QUICK_GAMES} seconds" if result.games < GAMES else ""
        st.caption(f"{count(result.games, 'quick game')} of {count(len(result.seat_wins), 'player')}{few}.")
        shares = {"Drawn": result.draws, "Lost by all": result.lost, "Never ended": result.unfinished}
        rows: list[Any] = [
            ("Rounds", with_interval("rounds", result.metrics["rounds"])),
            ("Wins by seat", wins_in_words(result)),
            *((label, share_in_words(games, result.games)) for label, games in shares.items() if games),
            ("Never taken", listing(look.never_taken[:30]) or "Everything was taken."),
        ]
        st.html(html_table((), rows))
    else:
        st.caption("The bots met the mistake in this game.")
    replay = Replay.of_rows(game_for(rules), look.sample, scenes=True)
    if replay.steps:
        view = replay_view(Session(id=f"sample-{rules.fingerprint()}", rules={}), replay, live=False)
        components.player(view | ({"start": len(replay.steps) - 1} if look.mistake else {"autoplay": True}))
