"""The steps of a proposal. Each leaves alone the columns whose role the person has said."""

from dataclasses import dataclass, field

from logs.formats.questions import Answers, Question
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Column, columns_of, take_roles
from logs.formats.scores.proposal.headings import read_headings
from logs.formats.scores.proposal.numbers import find_an_unheaded_total, find_scores
from logs.formats.scores.proposal.players import find_players
from logs.formats.scores.proposal.rows import settle_rows
from logs.formats.scores.roles import ROUNDS, KnownTracks


@dataclass
class Proposal:
    columns: list[Column]
    rows: str
    guesses: list[str | Question] = field(default_factory=list)  # a notice where one reading is far likelier


def propose(block: Block, decimal_mark: str, answers: Answers, known: KnownTracks) -> Proposal:
    columns = columns_of(block, decimal_mark)
    take_roles(columns, answers.roles)
    guesses: list[str | Question] = [*read_headings(columns[: len(block.headings)], columns, known)]
    find_an_unheaded_total(columns)
    guesses += find_players(columns, answers.columns, known)
    rows, doubt = settle_rows(columns, answers.rows, block)
    guesses += filter(None, [doubt])
    guesses += find_scores(columns, known, has_rounds=rows == ROUNDS)
    return Proposal(columns, rows, guesses)
