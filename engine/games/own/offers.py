"""What a recorder of an own game may enter."""

import math
from dataclasses import replace

from engine.contract.asking import Answer
from engine.contract.offers import Offer, Question, turn_row
from engine.contract.state import NOBODY
from engine.games.own.agenda import OwnAgenda, OwnState
from engine.language import wording
from engine.language.compile.rules import Move
from engine.language.parts.values import PLAYERS, UnsurePile
from engine.language.record import gaps
from engine.language.record.offers import fact_question
from engine.language.record.rows import label_of, may_ask_the_table
from engine.language.run import knowledge
from engine.language.run.answers import TABLE_SAYS


def offers(agenda: OwnAgenda, state: OwnState, play: str) -> list[Offer]:
    """Return what may be entered now. `play` is the action of a card's row."""
    if state.over:
        return []
    if state.due:
        return agenda.offers_for_due(state)
    if state.seat == NOBODY or agenda.has_no_actions(state):
        return []
    rules, me, found = agenda.rules, PLAYERS[state.seat], []
    possible, may_play_a_card = _within_reach(agenda, state)
    for number, move in enumerate(rules.moves.values(), 1):
        if move.name in possible:
            row = turn_row(state, move.name) if move.card is None else turn_row(state, play, card=move.name)
            label = wording.terms_of(agenda.program.names, move.part)
            key = str(number) if number < 10 and move.card is None else ""
            offer = Offer(
                f"action-{number}",
                label_of(label) if move.card is None else f"Play {label}",
                row,
                key=key,
                hint=move.part.text,
            )
            found.append(_with_questions(agenda, state, offer, move))
    found.sort(key=lambda offer: offer.row.action in agenda.passes)
    if found and _goes_without_saying(found[0], found[1:]):
        found[0] = replace(found[0], main=True)
    if may_play_a_card and (knowledge.unseen(hand := rules.hand(state, me)) or type(hand) is UnsurePile):
        found.append(Offer("unseen-card", "Play a card, unseen", turn_row(state, play), is_gap=True))
    if (
        agenda.settings.cards
        and (agenda.settings.play_any_card or not agenda.program.script.rules())
        and not rules.cards
        and play not in rules.moves
    ):
        found.append(
            Offer(
                "card",
                "Play a card",
                turn_row(state, play),
                (fact_question(agenda.program.names, state, "card"),),
                key="p",
            )
        )
    return found


def _within_reach(agenda: OwnAgenda, state: OwnState) -> tuple[set[str], bool]:
    """Return the moves that may be next, and whether their phases are for cards too.

    A later phase's are among them as long as it takes only a pass with no effect to get there.
    """
    found, has_cards = set[str](), False
    for entered in agenda.phases.ahead(state):
        possible = agenda.referee.possible(entered, PLAYERS[state.seat])
        found |= possible.keys() - agenda.passes if found else possible.keys()
        has_cards |= bool(agenda.rules.cards_in[entered.phase])
        passes = [agenda.rules.moves[name] for name in agenda.passes if name in possible]
        can_skip = any(not (move.do or move.amounts or agenda.rules.following(move.name)) for move in passes)
        if any(possible.values()) and not can_skip and "phase" not in state.unsure_of:
            break
    return found, has_cards


def _with_questions(agenda: OwnAgenda, state: OwnState, offer: Offer, move: Move) -> Offer:
    if move.part.asks:
        return offer.with_questions(
            fact_question(agenda.program.names, state, fact) for fact in dict.fromkeys(move.part.asks)
        )
    asks_the_table = may_ask_the_table(agenda.program, move.part.do) and gaps.has_gaps(state.face_up or state)
    grows = math.inf if asks_the_table else move.asks
    if not grows or not (first := next_question(agenda, state, move, [])):
        return offer
    return replace(offer, questions=(first,), grows=grows)


def _goes_without_saying(offer: Offer, others: list[Offer]) -> bool:
    """Return whether a tap on an offer's first answer can mean no other action, which saves a tap."""
    if not offer.grows or offer.questions[0].follows_a_secret or offer.questions[0].cell == TABLE_SAYS:
        return False
    kind = offer.questions[0].kind
    rivals = [other for other in others if other.questions and other.questions[0].kind == kind]
    return not others or (kind in ("die", "place") and not rivals and "card" not in offer.row.cells)


def next_question(agenda: OwnAgenda, state: OwnState, move: Move, answers: list[str]) -> Question | None:
    def step(trial: OwnState, answer: Answer) -> None:
        entered = agenda.in_phase_for(trial, move) or trial
        trial.phase, trial.phase_name = entered.phase, entered.phase_name
        with agenda.asking(trial, answer):
            agenda.referee.make(trial, PLAYERS[trial.seat], move, [])

    return agenda.next_question(state, step, [], answers)
