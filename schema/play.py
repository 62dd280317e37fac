"""What a game that is played in Playtrace keeps beside its log. None of it is for a seat to see."""

import secrets
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Holder(BaseModel):
    """Who plays a seat."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str = ""  # of the seat's link; with none, the seat is on the host's device
    bot: str = ""  # the bot that plays it at present


class Given(NamedTuple):
    """One answer of a seat."""

    seat: int
    option: int  # its place among those that were offered
    by_person: bool


class TurnSoFar(NamedTuple):
    """The turn in progress at a fresh start, so that it goes on, and with the dice that it would have had."""

    round: int
    seat: int
    thrown: tuple[tuple[str, str, int], ...]  # the rule that asks, the cell, and how many dice or draws


class Play(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    holders: tuple[Holder, ...]
    start: int  # how many of the log's rows of play were there before the answers
    answers: tuple[Given, ...] = ()
    seed: str = Field(default_factory=new_key)  # every die and draw follows from it
    turn: TurnSoFar | None = None  # in which those rows end
    rewinds: int = 0  # how often answers were dropped, so that a tap from before that is known for stale
    is_quick: bool = False  # bots don't pause between their turns
