"""Whole rounds of an own game as one compiled function, for bots that nobody watches.

It follows the same course as `turns` and `Course`, leaves out whatever the ruleset has no use for,
and has short rules written into it in place of a call. The conformance test holds the two to the
same games. Its own names begin with s_, which no rule's do.
"""

import textwrap
from collections.abc import Callable, Iterator

from engine.contract.asking import ACTION
from engine.contract.state import NOBODY, Tally
from engine.games.own.course import Course, OwnState
from engine.language.compile.effects import ME
from engine.language.compile.program import Move, amounts_as_effects
from engine.language.compile.statements import AT_RANDOM, Line
from engine.language.parts import kinds
from engine.language.parts.limits import MOST_ACTIONS, MOST_STEPS
from engine.language.parts.values import PLAYERS
from schema.limits import MAX_PLAYERS

MOST_INLINED = 12  # actions; with more, a table finds the one that was chosen sooner than a chain of ifs
_AN_OPTION = 4096  # a round's options and turns are counted in one number, in which a turn is 1


def _at(depth: int, *pieces: str | Line) -> Iterator[Line]:
    for piece in pieces:
        if isinstance(piece, Line):
            yield piece._replace(text=" " * depth + piece.text)
        else:
            yield from (
                Line(" " * depth + text, 0)
                for text in (textwrap.dedent(piece) if "\n" in piece else piece).split("\n")
                if text.strip()
            )


class _Tallies(dict[tuple[int, bool, int], Tally]):
    """A finished round never changes, so those without cards can share their tallies."""

    def __missing__(self, key: tuple[int, bool, int]) -> Tally:
        leader, milestone, counted = key
        self[key] = tally = Tally({}, [], milestone, leader, *divmod(counted, _AN_OPTION))
        return tally


class Sprint:
    def __init__(self, course: Course) -> None:
        self.course, self.rules = course, course.program.fast
        self.moves, self.fromkeys, self.players = self.rules.moves, dict.fromkeys, PLAYERS
        self.tallies = _Tallies()
        self._compiled: dict[str, Callable[..., None]] = {}

    def run(self, state: OwnState, last_round: int, strategy: str) -> None:
        """From a round that is closed. `strategy` is one that every seat plays, if there is one."""
        if strategy not in self._compiled:
            try:
                self._compiled[strategy] = self.rules.compiler.assembled([*self._game(strategy, inline=True)])
            except (SyntaxError, RecursionError, MemoryError):  # a rule is too deep to stand inside this
                self._compiled[strategy] = self.rules.compiler.assembled(
                    [*self._game(strategy, inline=False)]
                )
        self._compiled[strategy](state, self, last_round)

    # What the compiled function calls.

    def is_over_after(self, g: OwnState, when: str = "", seat: int = NOBODY) -> bool:
        if when:
            self.rules.queue(g, when, seat)
        while g.due and not g.over:
            self.course.run_due(g, self.rules)
        return g.over

    def in_order(self, players: int) -> list[list[int]]:
        return _ORDERS[players]

    def settle(self, tally: Tally, counted: int) -> None:
        tally.options += counted // _AN_OPTION
        tally.turns_with_options += counted % _AN_OPTION

    def new_tally(self) -> Tally:
        return Tally({}, [])

    def leader(self, g: OwnState) -> int:
        course, leader, best = self.course, NOBODY, None
        if course.lead_per != "player":
            return g.players[0].at if len(g.players) == 1 else NOBODY
        values, lead, sign = g.values, course.lead, course.sign
        for player in g.players:
            value = values[player.at][lead] * sign
            if best is None or value > best:
                leader, best = player.at, value
            elif value == best:
                leader = NOBODY
        return leader

    def at_a_limit(self, g: OwnState, taken: int, name: str) -> None:
        g.actions_taken = taken
        if name in self.moves:
            self.course.check_limits(g, self.moves[name])
        self.course.check_budget(g, None)

    def make(self, g: OwnState, name: str, left: float, taken: int) -> float:
        g.actions_left, g.actions_taken = left, taken
        self.course.check_limits(g, move := self.moves[name])
        self.course.make(g, self.rules, move)
        return g.actions_left

    # Writing it.

    def _game(self, strategy: str, *, inline: bool) -> Iterator[Line]:
        course, does = self.course, self.course.program.does
        yield from _at(
            0,
            """
            def run(g, s, s_last):
             random, s_values, s_out, s_skips = g.random, g.values, g.out, g.skips
             s_past, s_policies, s_course, s_rules = g.past, g.policies, s.course, s.rules
             s_players, s_tallies, s_actions = s.players, s.tallies, s.rules.actions
             s_orders, s_fromkeys = s.in_order(len(s_out)), s.fromkeys
             s_round, s_stale, s_name, s_counted = g.round, True, '', 0
             try:
              while s_round < s_last:
               if s_stale: s_leader, s_stale = s.leader(g), False
               s_tally = g.tally
               if s_tally.cards or s_tally.turns:
                s_tally.leader, g.tally = s_leader, s.new_tally()
                s.settle(s_tally, s_counted)
                s_past.append(s_tally)
               else:
                s_past.append(s_tallies[s_leader, s_tally.milestone, s_counted])
                s_tally.milestone = False
               g.round = s_round = s_round + 1
               s_counted = 0
               s_order = s_orders[g.next_first]
            """,
        )
        yield from _at(
            3,
            *["g.turns_taken = 0"] * does("extra"),
            *self._triggers("round_start"),
            "for s_seat in s_order:",
        )
        depth = 4 + does("extra")
        yield from _at(4, *["while True:"] * does("extra"))
        yield from _at(depth, "if s_out[s_seat]: pass", "elif s_skips[s_seat]: s_skips[s_seat] -= 1", "else:")
        yield from _at(depth + 1, *self._turn(strategy, inline))
        yield from _at(
            depth, *["if not g.extra: break", "s_seat, g.extra = g.extra[0], g.extra[1:]"] * does("extra")
        )
        yield from _at(3, *self._triggers("round_end"))
        if last := course.settings.end_after_round:
            yield from _at(
                3, f"if s_round >= {last}:", " s_course.wind_up(g)", " s.is_over_after(g)", " return"
            )
        yield from _at(1, "except Ended:", " s_course.after_rule(g, True)", " s.is_over_after(g)")
        yield from _at(1, "finally: s.settle(g.tally, s_counted)")

    def _triggers(self, when: str, seat: str = "") -> list[str]:
        return [f"if s.is_over_after(g, {when!r}{seat}): return", "s_stale = True"] * bool(
            self.rules.at[when]
        )

    def _turn(self, strategy: str, inline: bool) -> Iterator[Line]:
        course, does = self.course, self.course.program.does
        limit, is_out = course.settings.actions_per_turn, " or s_out[s_seat]" * does("out")
        yield from _at(
            0,
            "g.seat, g.turn_ended, me, mine, s_taken = s_seat, False, s_players[s_seat], s_values[s_seat], 0",
            f"s_left = {limit or 2 * MOST_ACTIONS}",
            *["g.turns_taken += 1"] * does("extra"),
            *self._triggers("turn_start", ", s_seat"),
            f"while not (g.turn_ended{' or s_left <= 0' * bool(limit)}{is_out}):",
        )
        yield from _at(1, *self._choice(strategy, inline))
        yield from _at(
            1,
            f"if s_taken >= {MOST_ACTIONS}: s.at_a_limit(g, s_taken, s_name)",
            *self._moves(inline),
            "s_taken += 1",
        )
        yield from _at(
            0,
            f"g.steps += {course.steps_for_an_action} * (s_taken + 1)",
            "if g.steps > g.budget: s.at_a_limit(g, 0, s_name)",
            *self._triggers("turn_end", ", s_seat"),
        )

    def _is_legal(self, at: int, move: Move, inline: bool) -> list[str | Line]:
        """Lines that set s_can_N, unless it always can."""
        costs = [f"{'g.table' if a.of_table else 'mine'}[{a.at}] - {a.cost} >= {a.low}" for a in move.costs]
        targets = [f"(s_targets_{at} := s_actions[{at}].targets(g, me))"] * bool(move.targets)
        if inline and move.straight_only_if:
            test = move.straight_only_if[0]
            return [
                test._replace(
                    text=f"s_can_{at} = {' and '.join([*costs, test.text.removeprefix('return '), *targets])}"
                )
            ]
        tests = [*costs, *[f"s_actions[{at}].only_if(g, me)"] * bool(move.only_if), *targets]
        return [f"s_can_{at} = {' and '.join(tests)}"] * bool(tests)

    def _choice(self, strategy: str, inline: bool) -> Iterator[str | Line]:
        """Lines that set s_name, or leave the turn's loop."""
        actions = self.rules.actions
        tests = [self._is_legal(at, move, inline) for at, move in enumerate(actions)]
        can = {move.name: f"s_can_{at}" if tests[at] else "True" for at, move in enumerate(actions)}
        listed = ["options = []", *(f"if {test}: options.append({name!r})" for name, test in can.items())]
        yield from (line for lines in tests for line in lines)
        function = self.course.program.strategy_functions.get(strategy)
        lines = function.straight if function and inline and not self.rules.cards else None
        if lines is None or any("v_options" in line.text for line in lines) or "True" not in can.values():
            yield from [
                *listed,
                *["options += s_rules.legal_cards(g, me)"] * bool(self.rules.cards),
                "if not options: break",
            ]
            passes = "".join(f" - ({name!r} in options)" for name in self.course.passes)
            yield f"if not s_taken: s_counted += 1 + {_AN_OPTION} * (len(options){passes})"
            yield f"s_name = s_policies[s_seat](g, me, options, {ACTION!r}, '')"
            return
        counted = [test for name, test in can.items() if name not in self.course.passes]
        open_now = "".join(f" + ({_AN_OPTION} if {test} else 0)" for test in counted if test != "True")
        yield f"if not s_taken: s_counted += {1 + _AN_OPTION * counted.count('True')}{open_now}"
        yield from [f"v_asking, v_question = {ACTION!r}, ''"] * any(
            "v_asking" in n.text or "v_question" in n.text for n in lines
        )
        yield "while True:"
        for line in lines:
            depth = 1 + len(line.text) - len(line.text.lstrip())
            if line.prefers:
                name = line.prefers[0]
                yield from _at(
                    depth, f"if {can[str(name)]}: s_name = {name!r}; break" if name in can else "pass"
                )
            elif line.text.strip() == AT_RANDOM:
                yield from _at(depth, *listed, "s_name = options[floor(random() * len(options))]", "break")
            else:
                yield from _at(1, line)

    def _moves(self, inline: bool) -> Iterator[str | Line]:
        own = [] if self.rules.at["after_action"] else self.rules.actions[:MOST_INLINED]
        for at, move in enumerate(own):
            yield f"{'elif' if at else 'if'} s_name == {move.name!r}:"
            yield from _at(1, *self._move(at, move, inline), "pass")
        yield "else:" if own else "if True:"
        yield from _at(
            1,
            "s_left, s_stale = s.make(g, s_name, s_left, s_taken), True",
            "if g.over or (g.due and s.is_over_after(g)): return",
        )

    def _move(self, at: int, move: Move, inline: bool) -> Iterator[str | Line]:
        course, effects = self.course, self.rules.expanded(move.effects) | amounts_as_effects(move)
        if move.targets or any(effect.what in ("winner", "choice", "play") for effect in effects):
            yield "g.asking, g.depth = s_name, 0"
        if move.targets and kinds.is_flat(move.target_kind):
            yield f"g.limit = g.steps + {MOST_STEPS}"
            yield f"v_target = s_rules.library.pick(g, [*s_fromkeys(s_targets_{at})], me, '')"
        elif move.targets:
            yield f"v_target = s_rules.aim(g, me, s_actions[{at}])"
        yield from [f"s_rules.pay(g, me, s_actions[{at}])"] * bool(move.amounts)
        if (
            inline
            and move.straight_do
            and not any(line.text.lstrip().startswith("return") for line in move.straight_do)
        ):
            yield from move.straight_do
        elif move.do:
            yield f"s_actions[{at}].do(g, me{', v_target' * bool(move.targets)})"
        yield from ["s_left -= 1"] * (bool(course.settings.actions_per_turn) and not move.part.free)
        yield from ["g.turn_ended = True"] * (
            move.name in course.passes and not course.settings.actions_per_turn
        )
        on_lead = [effect for effect in effects if effect[:2] == (course.lead_per, course.lead)]
        in_full = ["s_course.after_rule(g, False)", "if g.over or (g.due and s.is_over_after(g)): return"]
        if any(effect.what == "out" for effect in effects) or any(
            e.whose != ME or e.what == "table" for e in on_lead
        ):
            yield from ["s_stale = True", *in_full]
        elif on_lead:
            yield from [
                f"s_stale, t = True, {'-' * (course.sign < 0)}mine[{course.lead}]",
                "if t > g.best:",
                " g.best = t",
            ]
            yield from [" g.tally.milestone = True"] * (not course.sets_milestones)
            if (goal := course.settings.end_at) is not None:
                yield f"if mine[{course.lead}] {'>=' if goal > course.start else '<='} {goal}:"
                yield from _at(1, *in_full)


_ORDERS: list[list[list[int]]] = [
    [[(first + n) % players for n in range(players)] for first in range(players)]
    for players in range(MAX_PLAYERS + 1)
]
