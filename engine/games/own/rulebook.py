"""An own game in words."""

import math

from engine.contract.picture import Paragraph
from engine.games.own.ruleset import OwnRules
from engine.language import wording
from engine.language.parts.names import Phase
from engine.language.record.rows import label_of
from engine.words import amount_of, count, listing, span


def pad_rulebook(rules: OwnRules) -> list[Paragraph]:
    return [
        *_set_up(rules),
        Paragraph("A turn", "Each round, write down what every player has, or what they scored in it."),
        _ending(rules),
    ]


def rulebook(rules: OwnRules) -> list[Paragraph]:
    program = rules.program
    book = [
        *_set_up(rules),
        *_board(rules),
        *wording.piles(program),
        *wording.dials(program),
        Paragraph("A turn", _turn(rules)),
    ]
    book += [*wording.moves(program), *wording.triggers(program), _ending(rules)]
    if program.does("out") and rules.last_standing:
        book.append(Paragraph("Winning", "The last one standing wins."))
    return book + wording.appendix(program)


def _turn(rules: OwnRules) -> str:
    script, per_turn = rules.program.script, rules.actions_per_turn
    if not script.has_turns:
        return "A round has no turns. Everybody chooses at once."
    if script.phases:
        phases = (f"{phase.name} ({_room_in(phase)})" for phase in script.phases)
        return f"A turn has these phases: {listing(phases)}."
    if per_turn:
        return f"Take {count(per_turn, 'action')} that you can pay for."
    return "Take actions until your turn ends."


def _room_in(phase: Phase) -> str:
    actions = "any number of actions" if phase.actions == math.inf else count(int(phase.actions), "action")
    return f"{actions}, or a pass" if phase.can_pass else actions


def _set_up(rules: OwnRules) -> list[Paragraph]:
    players = f"{span(rules.min_players, rules.max_players)} may play."
    return [Paragraph("Set-up", players), *wording.tracks(rules.tracks)]


def _board(rules: OwnRules) -> list[Paragraph]:
    board, terrain = rules.board, rules.program.names.terrain
    if not terrain.spaces:
        return []
    ends = f"from {terrain.spaces[0]} to {terrain.spaces[-1]}"
    shape = (
        f"a grid {ends}{', with diagonal steps' if board.diagonal else ''}"
        if board.grid
        else f"hexes {ends}"
        if board.hexes
        else f"a {'loop' if board.loop else 'line'} {ends}"
    )
    texts = [f"The board is {f'{len(terrain.spaces)} linked places' if board.links else shape}."]
    texts += [
        f"{label_of(name.replace('_', ' '))}: {listing(zone) or 'none'}."
        for name, zone in terrain.zones.items()
    ]
    if board.start:
        texts.append(f"Players start on {listing(terrain.start)}.")
    return [Paragraph("Set-up", text) for text in texts]


def _ending(rules: OwnRules) -> Paragraph:
    lead, by_rule = rules.lead_part, rules.program.does("over")
    endings = [f"after round {rules.end_after_round}"] if rules.end_after_round else []
    moment = "with the round in which" if rules.is_score_pad else "as soon as"
    if lead and rules.end_at is not None:
        endings.append(f"{moment} someone reaches {amount_of(rules.end_at, lead.name)}")
    calls_for_the_lead = (
        endings or not by_rule or any("end_game" in code for code in rules.program.script.rules())
    )
    best = (
        f" The {'most' if rules.high_is_good else 'fewest'} {lead.name} wins."
        if lead and calls_for_the_lead
        else ""
    )
    if by_rule:
        endings.append("when a rule says so")
    when = listing(endings, "or") or "when the table says so"
    return Paragraph("Winning", f"The game ends {when}.{best}")
