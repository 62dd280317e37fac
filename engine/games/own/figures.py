"""What the dashboards show of an own game, worked out from its rules."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace

from engine.contract.actions import Action
from engine.contract.figures import BY_STALENESS, LATE_OPTIONS, NOT_RECORDED, Breakdown, Figures
from engine.games.own import reading
from engine.games.own.agenda import OwnAgenda
from engine.language.compile import effects as does
from engine.language.compile.syntax import parse
from engine.language.parts.names import Names

_EVERY_TIME = ("turn_start", "turn_end", "round_start", "round_end")


def own_figures(agenda: OwnAgenda, actions: Mapping[str, Action]) -> Figures:
    program, rules = agenda.program, agenda.settings
    in_turn = reading.activities(agenda, actions)
    breakdowns = [Breakdown("Actions by player", "Times", tuple(in_turn))] if in_turn else []
    if rules.cards and in_turn:
        entries = tuple(map(reading.card_entry, program.names.cards))
        breakdowns.append(Breakdown("Cards by player", "Times played", entries))
    activities = [actions[name].label for name in in_turn] if program.script.has_turns else ["Choice"]
    late_is_last_third = does.LATE_GAME not in program.effects
    figures = Figures(
        activities=(NOT_RECORDED, *activities),
        fixed=rules.fixed_figures(
            late_is_last_third=late_is_last_third, may_end_early=program.does("over") or program.does("out")
        ),
        table_lead=rules.lead_part.name if rules.lead_part and agenda.lead_per == "table" else "",
        actions=tuple(move.name for move in agenda.rules.actions if move.name not in agenda.passes),
        cards=_cards_to_take(agenda),
        resources=_resources(agenda),
        resets=frozenset(_resets(program.names)),
        marks={"best": "New best", "out": "Elimination"} if program.does("out") else {"best": "New best"},
        breakdowns=tuple(breakdowns),
        late_ratios=LATE_OPTIONS,
        late_is_last_third=late_is_last_third,
    )
    if not agenda.sets_milestones:
        return figures
    return replace(
        figures,
        headline=BY_STALENESS,
        milestone_words="what the rules call one",
        drought_words="There was no milestone",
    )


def _cards_to_take(agenda: OwnAgenda) -> tuple[str, ...]:
    """Return the cards that can be played, and those that begin on the table, where they may be picked."""
    names = agenda.program.names
    on_the_table = {
        card for pile, cards in names.copies_in().items() if pile.per == "table" for card in cards
    }
    return tuple(card for card in names.cards if card in on_the_table or card in agenda.rules.cards)


def _resources(agenda: OwnAgenda) -> tuple[str, ...]:
    """Return the players' tracks that a move costs, or that a rule takes from the player who acts."""
    names, moves = agenda.program.names, agenda.rules.moves.values()
    spent = {amount.name for move in moves for amount in move.amounts if amount.cost}
    at_once = (trigger.do for trigger in names.script.triggers if trigger.together)
    for code in (names.script.helpers, *at_once, *(move.part.do for move in moves)):
        for node in ast.walk(ast.Module(parse(code), [])):
            match node:
                case ast.AugAssign(ast.Name(name) | ast.Attribute(ast.Name("me"), name), ast.Sub()):
                    if name in names.tracks:
                        spent.add(names.tracks[name].part.name)
    tracks = (
        track
        for track in names.tracks_per["player"]
        if track != agenda.settings.lead_part and not track.values
    )
    return tuple(track.name for track in tracks if track.name in spent)


def _resets(names: Names) -> Iterator[str]:
    """Yield each track that a trigger sets in every turn or round, whatever it was before."""
    for trigger in names.script.triggers:
        if trigger.when in _EVERY_TIME and not trigger.only_if:
            for name, value in _sure_assignments(parse(trigger.do)):
                read = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(value)}
                # A track that is worked out from the pieces, such as a score, is no fresh allowance.
                is_from_the_pieces = not read.isdisjoint({*names.piles, "spaces"})
                if name in names.tracks and name not in read and not is_from_the_pieces:
                    yield names.tracks[name].part.name


def _sure_assignments(statements: list[ast.stmt]) -> Iterator[tuple[str, ast.expr]]:
    for statement in statements:
        match statement:
            case ast.Assign(targets, value):
                for target in targets:
                    if isinstance(target, ast.Name | ast.Attribute):
                        yield target.id if isinstance(target, ast.Name) else target.attr, value
            case ast.For(iter=ast.Name("players"), body=body):
                yield from _sure_assignments(body)
