"""Model-written write-ups of Crystals, with the health and crystals after each round."""

import tomllib
from pathlib import Path

from engine.rulesets import bundled
from logs.formats.text.prose.readings import read_write_ups

FOLDER = Path(__file__).with_name("prose")


def cases_in(name):
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def read(text, rules="crystals-1"):
    (found,) = read_write_ups(text, "notes.txt", "notes", bundled(), bundled().get(rules))
    return found


def track_by_round(replay, track):
    return [[tracks[track] for tracks in players.values()] for players in replay.round_tracks()]
