"""A log, folded and applied to a game."""

from engine.replay.replay import Replay, replay_of

__all__ = ["Replay", "replay_of"]
