"""Plays rows written one to a line: `3 Ada fight target=Bo roll=5 target_roll=3`. In a cell, | is ;."""

import shlex

from engine.bots.playing import play, usual_players
from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for
from logs.live import LiveSession, start_session
from logs.transfer.samples import DOCUMENTED
from schema.row import Row
from schema.session import Details, Entry

SESSION_1 = (DOCUMENTED / "session-1.csv").read_text()
CRYSTALS = "crystal to=A3; crystal to=C5; crystal to=D9; crystal to=F4"
TABLE = f"Ada seat to=A1; Bo seat to=F1; {CRYSTALS}"
MARKUP = "![x](/a.png) <b>"


def rows_of(script, tracks=("health", "energy", "crystals", "square")):
    rows = []
    for line in filter(str.strip, script.replace(";", "\n").splitlines()):
        words = shlex.split(line)
        round_number = int(words.pop(0)) if words[0].isdigit() else None
        *player, action = [word for word in words if "=" not in word]
        cells = dict(word.replace("|", ";").split("=", 1) for word in words if "=" in word)
        seen = {key: int(cells.pop(key)) for key in tracks if key in cells}
        note = cells.pop("note", "")
        rows.append(
            Row(
                round=round_number,
                player=next(iter(player), None),
                action=action,
                cells=cells,
                tracks=seen,
                note=note,
            )
        )
    return rows


def replay(rules, script, **settings):
    game = game_for(changed(bundled()[rules], settings))
    return Replay.of_rows(game, rows_of(script, [track.key for track in game.tracks]), scenes=True)


def crystals(script, seats="Ada A1, Bo F1", on="A3 C5 D9 F4", **settings):
    """1 2 3 4 5 6 7 8 9 10 11 12
    A   a . * . . + . . . .  .  .      a, b: Ada and Bo
    B   . . $ . . . . . . $  .  .      *: crystal
    C   . . . . * . $ . . .  .  .      $: energy
    D   . . . . . $ . . * .  .  .      +: healing
    E   . . $ . . . . . . $  .  .
    F   b . . * . . + . . .  .  .
    """
    seated = [
        f"{name} seat {''.join(f'to={tile}' for tile in corner)}"
        for name, *corner in map(str.split, seats.split(","))
    ]
    return replay(
        "crystals-1", ";".join([*seated, *(f"crystal to={tile}" for tile in on.split()), script]), **settings
    )


def race(script, players="Ada Bo", **settings):
    seated = [f"{name} seat" for name in players.split()]
    return replay("swords-and-agiels-1", ";".join([*seated, script]), **{"min_players": 1, **settings})


def track(played, key):
    index = [track.key for track in played.game.tracks].index(key)
    return [values[index] for values in played.tracks()]


def clean(played):
    """The replay, having checked that nothing in it was flagged or refused."""
    assert [finding.message for finding in played.findings] == []
    assert played.refusals == []
    return played


def only_finding(played):
    assert played.refusals == []
    (finding,) = played.findings
    return finding


def bots_rows(rules_id, seed=0):
    game, rows = game_for(bundled()[rules_id]), []
    play(game, usual_players(game), seed, rows)
    return rows


def seated(
    database,
    rules="crystals-1",
    script=TABLE,
    **settings,
):
    """The id of a new stored session."""
    return start_session(
        database, changed(bundled()[rules], settings), rows_of(script), Details(title="Friday")
    )


def enter_elsewhere(database, session, script):
    """As another device would."""
    entries = (
        [Entry(kind=script)] if script in ("undo", "redo") else [Entry(row=row) for row in rows_of(script)]
    )
    LiveSession(database, session).submit(entries, None)
