"""The steps of a proposal. Each leaves alone the columns whose role the person has said."""

from dataclasses import dataclass, field

from engine.words import fold
from logs.formats.questions import Answers, Question
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Column, columns_of, take_roles
from logs.formats.scores.proposal.headings import role_of
from logs.formats.scores.proposal.neighbours import correct_by_neighbours, find_a_count
from logs.formats.scores.proposal.numbers import find_an_unheaded_total, find_scores
from logs.formats.scores.proposal.players import find_players
from logs.formats.scores.proposal.rows import settle_rows
from logs.formats.scores.roles import ROUNDS, KnownTracks, Role


@dataclass
class Proposal:
    columns: list[Column]
    rows: str
    guesses: list[str | Question] = field(default_factory=list)  # a notice where one reading is far likelier


def propose(block: Block, decimal_mark: str, answers: Answers, known: KnownTracks) -> Proposal:
    columns = columns_of(block, decimal_mark)
    take_roles(columns, answers.roles)
    for column in columns[: len(block.headings)]:
        column.propose(role_of(column))
    guesses: list[str | Question] = [*correct_by_neighbours(columns)]
    for column in columns:
        if fold(column.heading) in known.keys and column.role not in (Role.ROUND, Role.PLAYER, Role.IGNORE):
            column.propose(Role.TRACK)
    find_a_count(columns)
    find_an_unheaded_total(columns)
    guesses += find_players(columns, answers.columns, known)
    rows, doubt = settle_rows(columns, answers.rows, block)
    guesses += filter(None, [doubt])
    guesses += find_scores(columns, known, has_rounds=rows == ROUNDS)
    return Proposal(columns, rows, guesses)
