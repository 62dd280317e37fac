"""Whole rounds of an own game in one loop, for bots that nobody watches.

It follows the same course as `turns` and `Course`, without their calls for each turn. The
conformance test holds the two to the same games.
"""

from typing import Any

from engine.asking import ACTION
from engine.games.own.course import Course, OwnState
from engine.language.limits import MOST_ACTIONS
from engine.language.program import Move, amounts_as_effects
from engine.language.values import PLAYERS, Ended
from engine.state import NOBODY, Tally


class Sprint:
    def __init__(self, course: Course) -> None:
        self.course, self.rules = course, course.program.fast
        self.moves = {
            name: (move, self._plain_rule(move), self._needs_stock(move))
            for name, move in self.rules.moves.items()
        }

    def _plain_rule(self, move: Move) -> Any:
        """Its do, if that is all there is to a move."""
        is_plain = not (
            move.targets or move.card or move.amounts or move.part.free or move.name in self.course.passes
        )
        return move.do if is_plain and not self.rules.at["after_action"] else None

    def _needs_stock(self, move: Move) -> bool:
        effects = self.rules.expanded(move.effects) | amounts_as_effects(move)
        return any(
            effect.what == "out" or effect[:2] == (self.course.lead_per, self.course.lead)
            for effect in effects
        )

    def _stops_after(self, g: OwnState, when: str = "", seat: int = NOBODY) -> bool:
        if when:
            self.rules.queue(g, when, seat)
        while g.due and not g.over:
            self.course.run_due(g, self.rules)
        return g.over

    def run(self, g: OwnState, last_round: int) -> None:
        """From a round that is closed."""
        course, at, out, skips, count = self.course, self.rules.at, g.out, g.skips, len(g.names)
        round_start, turn_start, turn_end, round_end = (
            at["round_start"],
            at["turn_start"],
            at["turn_end"],
            at["round_end"],
        )
        legal, moves, policies, in_a_turn = self.rules.legal, self.moves, g.policies, course.actions_in_a_turn
        last = course.settings.end_after_round or last_round + 1
        order, cost, past = [*range(count)] * 2, course.steps_for_an_action, g.past
        while g.round < last_round:
            g.tally.leader = self._leader(g)
            past.append(g.tally)
            g.tally = Tally({}, [])
            g.round += 1
            g.turns_taken, first = 0, g.next_first
            if round_start and self._stops_after(g, "round_start"):
                return
            for seat in order[first : first + count]:
                while True:
                    if out[seat]:
                        pass
                    elif skips[seat]:
                        skips[seat] -= 1
                    else:
                        g.seat, g.turn_ended, me, policy = seat, False, PLAYERS[seat], policies[seat]
                        g.turns_taken += 1
                        if turn_start and self._stops_after(g, "turn_start", seat):
                            return
                        left, taken = in_a_turn, 0
                        while left > 0 and not g.turn_ended and not out[seat] and (options := legal(g, me)):
                            move, do, needs_stock = moves[policy(g, me, options, ACTION, "")]
                            if do and taken < MOST_ACTIONS:
                                left, taken, g.asking = left - 1, taken + 1, move.name
                                try:
                                    do(g, me)
                                except Ended:
                                    course.after_rule(g, True)
                                    self._stops_after(g)
                                    return
                                if not needs_stock:
                                    continue
                                course.after_rule(g, False)
                            else:
                                g.actions_left, g.actions_taken = left, taken
                                course.check_limits(g, move)
                                course.make(g, self.rules, move)
                                left, taken = g.actions_left, g.actions_taken
                            if g.over or (g.due and self._stops_after(g)):
                                return
                        g.steps += cost * (taken + 1)
                        if g.steps > g.budget:
                            course.check_budget(g, move if taken else None)
                        if turn_end and not out[seat] and self._stops_after(g, "turn_end", seat):
                            return
                    if not g.extra:
                        break
                    seat, g.extra = g.extra[0], g.extra[1:]
            g.seat = NOBODY
            if round_end and self._stops_after(g, "round_end"):
                return
            if g.round >= last:
                course.wind_up(g)
                self._stops_after(g)
                return

    def _leader(self, g: OwnState) -> int:
        course, leader, best = self.course, NOBODY, None
        if course.lead_per != "player":
            return g.players[0].at if len(g.players) == 1 else NOBODY
        for player in g.players:
            value = g.values[player.at][course.lead] * course.sign
            if best is None or value > best:
                leader, best = player.at, value
            elif value == best:
                leader = NOBODY
        return leader
