"""The bot `practised`, which learns an own game by playing it against itself.

It is several learners that practised apart, and a game's seed picks one. How far their games differ shows
how much of a result is luck in learning.
"""

from engine.contract.playout import PRACTISED

LEARNERS = 4

__all__ = ["LEARNERS", "PRACTISED"]
