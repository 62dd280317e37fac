"""The games that measure worth: bots play as ever, but now and then a pick is made at random."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from engine.bots.playing import blamed_on, table_of
from engine.bots.seating import shares_of
from engine.bots.study import LONGEST
from engine.contract.asking import Answer, Ask, is_about_moves
from engine.contract.game import AnyGame
from engine.contract.playout import RANDOM
from engine.contract.state import State
from engine.lab.worth.judging import card_names
from engine.lab.worth.sums import Sums, Toss, Where
from engine.language.run.copies import unlabelled

# Random picks are what is measured, but too many would make the rest of the game senseless.
MOST_AT_RANDOM, MOST_TOSSES = 0.25, 4  # of a player's picks in one place; in one game
# Or the weaker roles would be left over for the last players, and compared only with each other.
MOST_AT_RANDOM_IN_SET_UP = 0.75
MOST_SPACES = 20  # the spaces of a larger board are positions, and not things to be had


class Plan(NamedTuple):
    players: int
    line_up: Sequence[str]  # which goes round the seats; none for the game's own mixes
    picks: Mapping[str, float]  # that a player makes in a game, by what asks
    usual: Sequence[float]  # each seat's share of the wins


def play_with_tosses(game: AnyGame, plan: Plan, seeds: Iterable[int]) -> Sums:
    sums, unnamed, rng = Sums(), _unnamed(game), Random()
    for seed in seeds:
        rng.seed(f"tosses {seed}")
        turn = rng.randrange(max(1, len(plan.line_up)))
        line_up = [*plan.line_up[turn:], *plan.line_up[:turn]]
        with blamed_on(game, plan.players, seed, line_up):
            _, bots = table_of(game, plan.players, seed, None, line_up)
            tosser = _Tosser(plan, sums, bots.state, unnamed, rng)
            bots.state.on_draw = tosser.note_draw
            bots.guests = {
                seat: partial(
                    tosser.pick, None if style == RANDOM else bots.guests.get(seat) or bots.policy(style)
                )
                for seat, style in enumerate(bots.styles)
            }
            bots.prepare()
            bots.play_out(LONGEST)
        sums.add_game(tosser.tosses, shares_of(bots.state), plan.usual, bots.learner or 0)
    return sums


def _unnamed(game: AnyGame) -> set[str]:
    """Return the texts that are no items. A card may be called as a space is."""
    spaces = {place.id for place in game.picture.board().places}
    return {"", *(spaces - card_names(game))} if len(spaces) > MOST_SPACES else {""}


class _Tosser:
    def __init__(self, plan: Plan, sums: Sums, state: State, unnamed: set[str], rng: Random) -> None:
        self.plan, self.sums, self.state, self.unnamed, self.rng = plan, sums, state, unnamed, rng
        self.tosses = defaultdict[Where, list[Toss]](list)

    def note_draw(self, seat: int, pile: str, cards: Sequence[str], card: str) -> None:
        if cards.count(card) < len(cards):
            self.tosses[Where("drawn", pile)].append(Toss(seat, len(cards), [*cards], [card]))

    def pick(self, bot: Answer | None, ask: Ask) -> Any:
        """Answer for a seat. With no bot, the seat always picks at random."""
        options = ask.options
        if len(options) == 1:
            if is_about_moves(ask):
                self.sums.forced_moves.update(options)
            return bot(ask) if bot else options[0]
        self.sums.has_choices = True
        if not (offered := self._names_in(options)):
            return bot(ask) if bot else self.rng.choice(options)
        place = self.sums.places[where := Where("picked", ask.about)]
        place.picks += 1
        place.is_for_moves |= is_about_moves(ask)
        if bot and not self._is_time_to_toss(ask):
            chosen = bot(ask)
        else:
            chosen = self.rng.choice(options)
            self.tosses[where].append(Toss(ask.by, len(options), offered, self._names_in([chosen])))
            if bot:
                return chosen  # which says nothing of what the bot would take
        place.offered.update(set(offered))
        for name in self._names_in([chosen]):
            place.taken[name] += 1
        return chosen

    def _is_time_to_toss(self, ask: Ask) -> bool:
        most = MOST_AT_RANDOM if self.state.round else MOST_AT_RANDOM_IN_SET_UP
        luck = self.rng.random()
        return luck < most and luck * self.plan.picks.get(ask.about, 0) < MOST_TOSSES

    def _names_in(self, options: Sequence[Any]) -> list[str]:
        """Return the options that are names, and the names in those that are several things at once."""
        names: list[str] = []
        for option in options:
            if type(option) is list:
                names += dict.fromkeys(self._names_in(option))
            elif isinstance(option, str) and option not in self.unnamed:
                names.append(str(unlabelled(option)))
        return names
