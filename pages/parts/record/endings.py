"""How a session ended: the final scores, if it has no turns, and who won."""

from collections.abc import Callable

import streamlit as st

from engine.measures.results import best_sides
from engine.replay import Replay
from engine.replay.step import Logged
from pages.parts.forms import Form
from pages.parts.text import plain
from schema.problems import Refused
from schema.row import Number, Row
from schema.session import Entry

UNFINISHED, BY_SCORES = "Unfinished", "By the scores"
SEVERAL, DRAW = "Several won together", "A draw"


def ending_form(form: Form, replay: Replay) -> Callable[[], list[Entry]]:
    """Ask how the session ended, and return a function that makes the entries for it or refuses."""
    game = replay.game
    scores = _final_scores(form, replay) if not replay.state.round and game.tracks else None
    endings = _endings(replay)
    options = [*endings] if scores is None else [BY_SCORES, *endings]
    result = form.choice("winner", "Result", options, BY_SCORES if scores is not None else _likely(replay))
    question = {SEVERAL: "Who won", DRAW: "Who tied, if not all"}.get(result)
    with st.container():
        named = form.several(f"named-{result}", question, replay.players) if question else []

    def verdict() -> list[Row]:
        if result == BY_SCORES:
            return _by_scores(replay, scores) if scores else endings[UNFINISHED]
        if result == SEVERAL and not named:
            raise Refused('"Who won" is empty. Choose the winners.')
        return _ends(named, draw=result == DRAW) if named else endings[result]

    def entries() -> list[Entry]:
        finals = [] if scores is None else _changed_scores(replay, scores)
        return [*finals, *(Entry(row=row) for row in verdict())]

    return entries


def _stored_scores(replay: Replay) -> list[tuple[Logged, Number]]:
    """A session that was reopened has its final scores already."""
    track = replay.game.tracks[replay.game.score_track].key
    return [
        (step.logged, step.logged.row.tracks[track])
        for step in replay.steps
        if step.logged and step.action and step.action.states_tracks and track in step.logged.row.tracks
    ]


def _changed_scores(replay: Replay, scores: dict[str, Number]) -> list[Entry]:
    game, stored = replay.game, _stored_scores(replay)
    track, before = game.tracks[game.score_track].key, {item.row.player: score for item, score in stored}
    entries = [
        Entry(row=Row(player=name, action=game.notation.final_action, tracks={track: score}))
        for name, score in scores.items()
        if name not in before
    ]
    for item, _ in stored:
        if (score := scores.get(item.row.player or "")) == before[item.row.player]:
            continue
        tracks = {
            key: value for key, value in (item.row.tracks | {track: score}).items() if value is not None
        }
        if tracks or item.row.note:
            entries.append(
                Entry(kind="amend", target=item.key, row=item.row.model_copy(update={"tracks": tracks}))
            )
        else:
            entries.append(Entry(kind="remove", target=item.key))
    return entries


def _final_scores(form: Form, replay: Replay) -> dict[str, Number]:
    st.caption(plain(f"Final {replay.game.tracks[replay.game.score_track].label.lower()}, if known."))
    stored = {item.row.player: score for item, score in _stored_scores(replay)}
    with st.container(horizontal=True):
        given = {
            name: form.number(f"final-{seat}", name, stored.get(name), width=150)
            for seat, name in enumerate(replay.players)
        }
    return {name: score for name, score in given.items() if score is not None}


def _ends(names: list[str], *, draw: bool = False) -> list[Row]:
    return [Row(action="end", player=name, cells={"value": "draw"} if draw else {}) for name in names]


def _team(replay: Replay, team: str) -> list[str]:
    return [name for name, own in zip(replay.players, replay.teams, strict=True) if own == team]


def _endings(replay: Replay) -> dict[str, list[Row]]:
    teams = {f"Team {team} won": _ends(_team(replay, team)) for team in replay.teams if team}
    wins = {f"{name} won": _ends([name]) for name in replay.players}
    return {
        UNFINISHED: [Row(action="end")],
        **teams,
        **wins,
        SEVERAL: [],
        DRAW: [Row(action="end", cells={"value": "draw"})],
        "Everybody won together": _ends(replay.players),
        "Everybody lost": [Row(action="end", cells={"value": "lost"})],
        "Finished, with no winner known": [Row(action="end", cells={"value": "finished"})],
    }


def _likely(replay: Replay) -> str:
    leaders = replay.game.referee.leaders(replay.state) if replay.state.round else []
    if len(leaders) != 1:
        return UNFINISHED
    return f"Team {team} won" if (team := replay.teams[leaders[0]]) else f"{replay.players[leaders[0]]} won"


def _by_scores(replay: Replay, scores: dict[str, Number]) -> list[Row]:
    sides = [team or seat for seat, team in enumerate(replay.teams)]
    known = [(side, scores[name]) for side, name in zip(sides, replay.players, strict=True) if name in scores]
    if len({side for side, _ in known}) < len(set(sides)):
        raise Refused("Some scores are missing. Fill them in, or choose the result.")
    best = best_sides(known, lowest_wins=replay.game.lowest_wins)
    return _ends(
        [name for side, name in zip(sides, replay.players, strict=True) if side in best], draw=len(best) > 1
    )
