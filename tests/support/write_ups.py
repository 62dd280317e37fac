"""Reading a text as a file of it would be read."""

from engine.rulesets import bundled
from logs.formats.incoming import read_data
from logs.formats.questions import Answers


def read_all(text, rules="crystals-1", name="notes.txt", **answers):
    rules = bundled()[rules] if isinstance(rules, str) else rules
    return read_data(text.encode(errors="replace"), name, bundled(), rules, Answers(**answers))


def read(text, rules="crystals-1", **answers):
    (found,) = read_all(text, rules, **answers)
    return found


def track_by_round(replay, track):
    return [[tracks[track] for tracks in players.values()] for players in replay.round_tracks()]
