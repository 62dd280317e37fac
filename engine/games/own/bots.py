"""Bots for any own game that has something to play: its strategies, and a few that need none."""

import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, partial
from math import floor
from random import Random
from typing import Any

from engine.contract import turns
from engine.contract.asking import ACTION, Answer, Ask
from engine.contract.bots import Bots
from engine.contract.core import Core
from engine.contract.playout import PRACTISED, RANDOM, Playout
from engine.contract.state import NOBODY, shallow
from engine.games.own.agenda import OwnAgenda, OwnState
from engine.games.own.ruleset import OwnRules
from engine.games.own.senses import OwnSenses
from engine.language.compile.compiler import FAILURES
from engine.language.compile.rules import Targets
from engine.language.parts.limits import MOST_STEPS_IN_A_GAME
from engine.language.parts.values import PLAYERS, Player
from engine.language.ruleset import turned
from engine.language.run.state import Policy, ScriptState
from engine.words import fold
from schema.row import Row

GREEDY, AIMLESS = "greedy", "aimless"
BY_PRACTICE = {"Practised": (PRACTISED,)}  # the mixes of a game with no strategy
# The instant mixes of a game with no rule text, whose actions only have costs and gains.
BY_AMOUNTS = {"Greedy": (GREEDY,), "Greedy and random": (GREEDY, AIMLESS)}


def at_random(state: ScriptState, me: Player, options: Sequence[Any], asking: str, question: str) -> Any:
    return options[floor(state.random() * len(options))]


def _by_a_guest(
    guest: Answer, state: ScriptState, me: Player, options: Sequence[Any], asking: str, question: str
) -> Any:
    return guest(Ask("choice", me.at, options, asking, "choice", question))


def _noting(
    taken: set[str],
    policy: Policy,
    state: ScriptState,
    me: Player,
    options: Sequence[Any],
    asking: str,
    question: str,
) -> Any:
    chosen = policy(state, me, options, asking, question)
    if asking == ACTION:
        taken.add(chosen)
    return chosen


class OwnBots(Bots[OwnState]):
    tries_every_pair = False

    def __init__(self, game: Core[OwnRules, OwnState], agenda: OwnAgenda) -> None:
        super().__init__(game)
        self.rules, self.agenda, self.mixes = game.rules, agenda, _mixes(agenda)
        if not game.rules.strategies:
            self.instant_mixes = Bots.mixes if agenda.program.script.rules() else BY_AMOUNTS
        if PRACTISED not in map(fold, game.rules.strategies):  # a strategy of that name keeps it
            self.senses = OwnSenses(agenda)

    def seated(
        self, state: OwnState, styles: Sequence[str], rng: Random, rows: list[Row] | None
    ) -> Playout[OwnState]:
        return OwnPlayout(self.game, self.agenda, state, styles, rng, rows)

    def styles(self) -> list[str]:
        instant = [style for mix in (self.instant_mixes or {}).values() for style in mix]
        greedy = [GREEDY] if self.agenda.worths else []
        return [*dict.fromkeys([*super().styles(), *instant, *greedy, *([PRACTISED] if self.senses else [])])]

    def move_names(self) -> list[str]:
        return [*self.agenda.rules.moves]

    def kinds_open(self, state: OwnState) -> list[str]:
        legal = self.agenda.phases.legal(self.agenda.rules, shallow(state), PLAYERS[state.seat], {})
        return [name for name in legal if name not in self.agenda.passes]

    def position(self, state: OwnState) -> Hashable:
        return (
            (state.seat, state.reached, state.order, state.next_order, state.round_closed, state.extra),
            (state.phase, state.actions_left, state.turn_ended, state.winding_up, repr(state.due)),
            state.round if self._minds_the_round else not state.round,
            *map(tuple, (state.table, state.places, state.out, state.skips)),
            *map(tuple, (*state.values, *state.on_spaces, *state.piles)),
            repr((state.pieces, sorted(state.stacks.items()))) if state.pieces or state.stacks else "",
            tuple(
                repr(state.on_cards.get(card.token))
                for pile in state.piles
                for card in pile
                if state.on_cards
            ),
        )

    @cached_property
    def _minds_the_round(self) -> bool:
        texts = self.agenda.program.script.rules()
        return bool(self.rules.end_after_round) or any(re.search(r"\bround\b", text) for text in texts)

    def cures(self) -> list[tuple[str, Any]]:
        rules, actions = self.rules, self.rules.settings()["actions"]
        found = rules.turned_dials(notches=2)
        for key in ("end_after_round", "end_at", "actions_per_turn"):
            if value := getattr(rules, key):
                found += [(key, new) for new in turned(value, notches=1) if new]
        for index, action in enumerate(actions[:6]):
            if action["cost"]:
                cheaper = action | {
                    "cost": {track: max(0, amount - 1) for track, amount in action["cost"].items()}
                }
                found.append(("actions", [*actions[:index], cheaper, *actions[index + 1 :]]))
        return found


def _mixes(agenda: OwnAgenda) -> Mapping[str, tuple[str, ...]]:
    strategies = tuple(agenda.settings.strategies)
    if not strategies:
        return BY_PRACTICE
    mixes: dict[str, tuple[str, ...]] = {f"All {name}": (name,) for name in strategies}
    return mixes | {"One of each": strategies} if len(strategies) > 1 else mixes


class OwnPlayout(Playout[OwnState]):
    def __init__(
        self,
        game: Core[OwnRules, OwnState],
        agenda: OwnAgenda,
        state: OwnState,
        styles: Sequence[str],
        rng: Random,
        rows: list[Row] | None,
    ) -> None:
        super().__init__(game, state, styles, rng, rows)
        self.agenda = agenda
        state.random, state.budget = rng.random, state.steps + MOST_STEPS_IN_A_GAME

    def policy(self, style: str) -> Answer:
        policy, state = self._compiled(style), self.state

        def answer(ask: Ask) -> Any:
            try:
                as_seen: Any = state.as_begun or state
                return policy(
                    as_seen, PLAYERS[ask.by], ask.options, ask.about, "" if ask.about == ACTION else ask.label
                )
            except FAILURES as error:  # or the rule that asked would get the blame
                raise self.agenda.program.explain(error) or error from None

        return answer

    def _compiled(self, style: str) -> Policy:
        if strategy := self.agenda.program.strategies.get(style):
            return strategy
        return at_random if style == RANDOM else self._by_amounts(is_greedy=style == GREEDY)

    def _by_amounts(self, *, is_greedy: bool) -> Policy:
        """Return a policy that takes a move with a cost or a gain: if greedy, the best for the lead track."""
        worths, choice = self.agenda.worths, self.rng.choice

        def policy(state: ScriptState, me: Player, options: Sequence[Any], asking: str, question: str) -> Any:
            if asking != ACTION:
                return choice(options)
            moves = [name for name in options if name in worths]
            if is_greedy and moves:
                best = max([worths[name] for name in moves])
                moves = [name for name in moves if worths[name] == best]
            return choice(moves or options)

        return policy

    def deal(self, cards: Sequence[Any]) -> Any:
        return cards[floor(self.rng.random() * len(cards))]

    def play_rounds(self, last_round: int, seed: int) -> None:
        self.rng.seed(seed)
        self.play_out(last_round)

    def play_out(self, last_round: int) -> None:
        """Play on with the fast rules, which ask and tell nothing, unless the game is written or watched."""
        game, state = self.game, self.state
        if self.rows is not None or self.is_watched:
            super().play_out(last_round)
            return
        agenda, rules = self.agenda, self.agenda.program.fast
        state.policies, targets = self._compiled_policies(), Targets()
        state.journal = state.journal if agenda.program.needs_memory else None
        run_due = agenda.run_some_due if agenda.program.names.cards_in_play else agenda.run_due
        legal = partial(agenda.phases.legal, rules) if agenda.phases.are_named else rules.legal
        try:
            while not state.over:
                if state.due:
                    run_due(state, rules)
                elif (
                    state.seat != NOBODY
                    and not agenda.has_no_actions(state)
                    and (options := legal(state, me := PLAYERS[state.seat], targets))
                ):
                    move = rules.moves[state.policies[me.at](state, me, options, ACTION, "")]
                    agenda.check_limits(state, move)
                    agenda.count_options(state, options, targets)
                    agenda.make(state, rules, move, targets.get(move.name))
                    targets.clear()
                elif not turns.next_turn(game, state, last_round):
                    break
        except FAILURES as error:
            raise agenda.broken(error) from None
        state.seat = NOBODY

    def _compiled_policies(self) -> list[Policy]:
        policies: list[Policy] = [
            partial(_by_a_guest, self.guests[seat]) if seat in self.guests else self._compiled(style)
            for seat, style in enumerate(self.styles)
        ]
        if self.taken is not None:
            policies = [partial(_noting, self.taken, policy) for policy in policies]
        return policies
