"""One compilation of a script: which moves are legal, and how a move is made or a trigger run."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.contract.state import NOBODY, Due
from engine.language.compile import effects as does
from engine.language.compile.compiler import Compiler, Function
from engine.language.compile.effects import ME, Effect, Effects, outside
from engine.language.compile.moments import Listeners, Trigger
from engine.language.compile.together import at_once
from engine.language.parts import kinds
from engine.language.parts.declarations import ActionPart, AddedCard, CardPart, Timing, TriggerPart, as_list
from engine.language.parts.kinds import Kind
from engine.language.parts.limits import MOST_STEPS
from engine.language.parts.names import Names, PileSlot
from engine.language.parts.values import PLAYERS, Card, Ended, Mistake, Player, Stop, Unsure, UnsurePile
from engine.language.run.journal import Onto
from engine.language.run.operations import GAME_TOO_LONG, a_list, stored
from engine.language.run.stacks import index_of
from engine.language.run.state import ScriptState
from engine.words import fold, quote, suggest
from schema.row import Number

PLAY = "play"  # the action of a row in which a card is played
PASS = "pass"
Targets = dict[str, list[Any]]  # by the name of a move


class Amount(NamedTuple):
    """What a move takes from one track, and then gives."""

    name: str
    of_table: bool
    at: int
    cost: Number
    gain: Number
    low: Number | None
    high: Number | None


class Move(NamedTuple):
    """An action, or a card that can be played."""

    name: str
    part: ActionPart
    card: Card | None
    amounts: tuple[Amount, ...]
    costs: tuple[Amount, ...]  # those that may be too high to pay
    only_if: Callable[..., Any] | None
    targets: Callable[..., Any] | None
    do: Callable[..., Any] | None
    target_kind: Kind
    effects: Effects  # of its do
    asks: float  # the most questions that it can put
    title: str
    is_always_legal: bool  # it has no cost, condition or target, which spares bots the check


class Rules:
    """One compilation of a script."""

    def __init__(self, names: Names, track_kind: Kind, *, careful: bool) -> None:
        script = names.script
        self.names, self.compiler = names, Compiler(names, track_kind, careful=careful)
        self.library = self.compiler.library
        self._card_rules: dict[str, tuple[Any, Any]] = {}
        self.library.card_rules = self._card_rules
        self.actions = [self._move(part) for part in script.actions]
        cards = [self._move(part) for part in script.cards]
        playable = {part.name for part in script.cards if part.is_playable}
        playable |= script.played_anyway | names.cards_played_to.keys()
        self.cards = {move.name: move for move in cards if move.name in playable}
        self.moves = {move.name: move for move in self.actions} | self.cards
        self.triggers = [self._trigger(part, at) for at, part in enumerate(script.triggers)]
        self.triggers += [self._trigger_of_a_card(card) for card in names.cards_in_play]
        # The moves of each phase. A game without phases has one.
        phases = range(len(script.phases) or 1)
        self.actions_in = [[move for move in self.actions if self._is_for(move, at)] for at in phases]
        self.cards_in = [{name: m for name, m in self.cards.items() if self._is_for(m, at)} for at in phases]
        self._selective = {
            t.part.when for t in self.triggers if t.pile or t.part.after
        }  # not all run each time
        self._listeners: dict[str | tuple[str, str], Listeners] = {}
        self._hands = [names.pile_at(names.piles["hand"], seat) for seat in range(len(PLAYERS))]
        self.at = {
            when: [at for at, t in enumerate(self.triggers) if t.part.when == when] for when in script.moments
        }
        self.of_cards = outside(frozenset().union(*(move.effects for move in cards)))

    def _move(self, part: ActionPart) -> Move:
        card = self.names.cards[part.name] if isinstance(part, CardPart) else None
        title, compiler = f"The {'action' if card is None else 'card'} {quote(part.name)}", self.compiler
        moment = self.names.script.moments.get(part.when) if isinstance(part, AddedCard) else None
        given = {} if card is None else {"card": kinds.CARD, **(moment.gives if moment else {})}
        ready = _at_its_moment if moment else held_to_limits
        only_if = compiler.test(f"{title}, in only_if", part.only_if, given) if part.only_if else None
        targets = compiler.test(f"{title}, in target", part.target, given) if part.target else None
        if targets and kinds.is_flat(targets.kind) and targets.kind != kinds.FLAT:
            raise Mistake(
                f"A target is chosen from a list, and this gives {targets.kind.name}. "
                "Put it in square brackets.",
                1,
                targets.title,
                targets.code,
            )
        target_kind = kinds.item_of(targets.kind) if targets else kinds.NOTHING
        given = ({"target": target_kind} if targets else {}) | given
        do = compiler.rule(f"{title}, in do", part.do, given) if part.do else None
        if do and self._timing(part).together:
            do = at_once(do)
        if part.asks and (do or targets):
            raise Mistake(f"{title} has asks, which is for an action with no do and no target. Remove it.")
        if card is not None and not moment and card not in self.names.script.built_in_cards:
            self._card_rules[card] = (
                targets and targets.run,
                do and (do.run if targets else _without_target(do.run)),
            )
        amounts = self._amounts(part)
        costs = tuple(amount for amount in amounts if amount.cost and amount.low is not None)
        return Move(
            part.name,
            part,
            card,
            amounts,
            costs,
            only_if and ready(only_if),
            targets and ready(targets),
            do and ready(do),
            target_kind,
            do.effects if do else frozenset(),
            (1 if targets else 0) + (do.asks if do else 0),
            title,
            not (costs or only_if or targets),
        )

    def _timing(self, part: ActionPart) -> Timing:
        return part if isinstance(part, Timing) else self.names.script.card_keys.get(part.name) or Timing()

    def _is_for(self, move: Move, phase: int) -> bool:
        phases, named = self.names.script.phases, as_list(self._timing(move.part).phase)
        known = [each.name for each in phases]
        for name in named:
            if fold(name) not in map(fold, known):
                fix = suggest(name, known) if known else 'List the phases, as in phases = ["roll", "build"].'
                raise Mistake(f"{move.title} has the unknown phase {quote(name)}. {fix}")
        if phases and fold(move.name) == PASS and not phases[phase].can_pass:
            return False
        return not named or fold(known[phase]) in map(fold, named)

    def _amounts(self, part: ActionPart) -> tuple[Amount, ...]:
        costs: dict[str, Number] = {}
        gains: dict[str, Number] = {}
        for side, amounts in ((costs, part.cost if isinstance(part.cost, dict) else {}), (gains, part.gain)):
            for name, amount in amounts.items():
                side[self.names.track_called(name).part.name] = amount
                if amount < 0:
                    raise Mistake(f"{quote(part.name)} has a negative amount. Write a loss as a cost.")
        return tuple(
            Amount(
                name,
                slot.part.per == "table",
                slot.at,
                costs.get(name, 0),
                gains.get(name, 0),
                slot.part.min,
                slot.part.max,
            )
            for name in costs | gains
            for slot in [self.names.track_called(name)]
        )

    def _trigger(self, part: TriggerPart, at: int) -> Trigger:
        script = self.names.script
        unnamed = [other for other, p in enumerate(script.triggers) if not p.name and p.when == part.when]
        name = part.name or (f"{part.when} {unnamed.index(at) + 1}" if unnamed[0] != at else part.when)
        if (moment := script.moments.get(part.when)) is None:
            raise Mistake(
                f"The trigger {quote(name)} has the unknown when {quote(part.when)}. "
                f"{suggest(part.when, script.moments)}"
            )
        title, compiler = f"The trigger {quote(name)}", self.compiler
        test = None
        if part.only_if:
            test = compiler.test(f"{title}, in only_if", part.only_if, moment.gives, has_me=moment.has_me)
        do = compiler.rule(f"{title}, in do", part.do, moment.gives, has_me=moment.has_me)
        run = held_to_limits(at_once(do) if part.together else do)
        only_if = held_to_limits(test) if test else None
        return Trigger(name, part, only_if, run, do.effects, do.asks, self._moves_named(part, title))

    def _trigger_of_a_card(self, card: str) -> Trigger:
        keys, title, moments = (
            self.names.cards_in_play[card],
            f"The card {quote(card)}",
            self.names.script.moments,
        )
        part, pile = (
            keys.trigger(card),
            self.names.pile_called(keys.while_in, f"The while_in of {quote(card)}"),
        )
        if (moment := moments.get(part.when)) is None:
            raise Mistake(f"{title} has the unknown when {quote(part.when)}. {suggest(part.when, moments)}")
        given, has_me = {**moment.gives, "card": kinds.CARD}, moment.has_me or pile.per == "player"
        do = self.compiler.rule(f"{title}, in then", part.do, given, has_me=has_me)
        after = self._moves_named(part, title)
        return Trigger(
            card, part, None, held_to_limits(do), do.effects, do.asks, after, pile, keys.on_any_turn
        )

    def _moves_named(self, part: TriggerPart, title: str) -> frozenset[str]:
        known = {PLAY: [*self.cards]} | {fold(name): [name] for name in self.moves}
        for name in as_list(part.after):
            if fold(name) not in known:
                raise Mistake(
                    f"{title} comes after {quote(name)}, which is no action. {suggest(name, self.moves)}"
                )
        return frozenset(move for name in as_list(part.after) for move in known[fold(name)])

    def expanded(self, effects: Effects) -> Effects:
        return effects | self.of_cards if does.PLAYS in effects else effects

    def lacks(self, state: ScriptState, me: Player, move: Move) -> Amount | None:
        """Return the first cost that the player can't pay, if any.

        A track with no lower bound may go into debt.
        """
        for amount in move.costs:
            values = state.table if amount.of_table else state.values[me.at]
            if values[amount.at] - amount.cost < amount.low:
                return amount
        return None

    def is_legal(self, state: ScriptState, me: Player, move: Move, targets: Targets | None = None) -> bool:
        """Return whether the move can be made. Its targets go into `targets`, so nobody seeks them twice."""
        if move.costs and self.lacks(state, me, move):
            return False
        given = () if move.card is None else (move.card,)
        if move.only_if and not move.only_if(state, me, *given):
            return False
        if not move.targets:
            return True
        if (found := move.targets(state, me, *given)) and targets is not None and isinstance(found, list):
            targets[move.name] = found
        return bool(found)

    def legal(self, state: ScriptState, me: Player, targets: Targets | None = None) -> list[str]:
        found = [
            move.name
            for move in self.actions_in[state.phase]
            if move.is_always_legal or self.is_legal(state, me, move, targets)
        ]
        if cards := self.cards_in[state.phase]:
            held = dict.fromkeys(self.hand(state, me))
            found += [
                card for card in held if card in cards and self.is_legal(state, me, cards[card], targets)
            ]
        return found

    def hand(self, state: ScriptState, me: Player) -> Any:
        return state.piles[self._hands[me.at]]

    def aim(self, state: ScriptState, me: Player, move: Move, options: Any = None) -> Any:
        """Have the player choose the move's target, and return it. `options` spare seeking them again."""
        assert move.targets
        state.asking = move.name
        if options is None:
            options = move.targets(state, me) if move.card is None else move.targets(state, me, move.card)
        state.limit = state.steps + MOST_STEPS
        try:
            return self.library.choose(state, a_list(options), me, "", "target")
        except Mistake as mistake:
            placed = self.compiler.explain(mistake)
            raise placed or Mistake(
                mistake.problem, 1, f"{move.title}, in target", move.part.target
            ) from None

    def lay_down(self, state: ScriptState, me: Player, card: Any) -> Any:
        """Move a card from the hand to where it is played, and return that copy."""
        state.limit, names = state.steps + MOST_STEPS, self.names
        pile = names.landing_of(card) if type(card) is Card else names.played_to
        to = state.piles[names.pile_at(pile, me.at)]
        (copy,) = self.library.carry(state, card, self.hand(state, me), to, Onto.MIDDLE)
        state.tally.cards.append(card if type(card) is Card else "?")
        return copy

    def following(self, move: Any) -> list[int]:
        """Return the triggers that follow a move of this name, or that may follow a card that nobody saw."""
        names = self.cards if isinstance(move, Unsure) else [move]
        triggers = ((at, self.triggers[at]) for at in self.at["after_action"])
        return [at for at, t in triggers if not t.part.after or not t.after.isdisjoint(names)]

    def queue(self, state: ScriptState, when: str, seat: int, *given: Any) -> None:
        if not (triggers := self.at[when]):
            return
        if when not in self._selective:
            state.due += tuple([Due(at, seat, given) for at in triggers])
            return
        is_after_a_move = when == "after_action"
        key = (when, "" if isinstance(given[0], Unsure) else given[0]) if is_after_a_move else when
        if (listeners := self._listeners.get(key)) is None:
            listening = self.following(given[0]) if is_after_a_move else triggers
            listeners = self._listeners[key] = Listeners(self.names, self.triggers, listening)
        listeners.queue(state, seat, given)

    def pay(self, state: ScriptState, me: Player, move: Move) -> None:
        for _, of_table, at, cost, gain, low, high in move.amounts:
            values = state.table if of_table else state.values[me.at]
            try:
                values[at] = stored(stored(values[at] - cost, low, None) + gain, None, high)
            except Mistake as mistake:
                raise Mistake(mistake.problem, 1, move.title) from None

    def carry_out(
        self, state: ScriptState, me: Player, move: Move, target: Any, copy: Card | None = None
    ) -> bool:
        """Run the move's `do`, and return whether that called for the end of the game.

        `copy` is the very card that was laid down.
        """
        if move.do:
            state.asking, state.depth = move.name, 0
            given = () if move.card is None else (copy or move.card,)
            try:
                if move.targets:
                    move.do(state, me, target, *given)
                else:
                    move.do(state, me, *given)
            except Ended:
                return True
        return False

    def fire(self, state: ScriptState, due: Due, *, surely: bool = False) -> bool:
        """Run a trigger that is due, and return whether it called for the end of the game.

        With `surely`, a row shows that the trigger ran, so an unsure `only_if` doesn't stop it.
        """
        trigger, me, given = (
            self.triggers[due.trigger],
            None if due.seat == NOBODY else PLAYERS[due.seat],
            due.given,
        )
        if trigger.pile and state.steps > state.budget:
            raise Mistake(GAME_TOO_LONG, 1, f"The card {quote(trigger.name)}, in then", trigger.part.do)
        try:
            if trigger.pile and not self._still_lies(state, trigger.pile, due.seat, given[-1]):
                return False
            if trigger.after and isinstance(given[0], Unsure):
                raise Stop("a card that nobody saw")
            if trigger.only_if and not trigger.only_if(state, me, *given):
                return False
        except Stop as stop:
            if not surely:
                stop.unrun = outside(trigger.effects)
                raise
        state.asking, state.depth = trigger.name, 0
        try:
            trigger.do(state, me, *given)
        except Ended:
            return True
        return False

    def _still_lies(self, state: ScriptState, pile: PileSlot, seat: int, copy: Any) -> bool:
        for at in self.names.all_like(pile, (seat,)):
            if type(cards := state.piles[at]) is UnsurePile or isinstance(copy, Unsure):
                raise Stop("cards that are unsure")
            # A bot that looks ahead has dealt the secret piles afresh, with other copies.
            if copy in cards if pile.seen_by != "all" else index_of(cards, copy) is not None:
                return True
        return False


def _without_target(do: Callable[..., Any]) -> Callable[..., Any]:
    return lambda state, me, _, card: do(state, me, card)


def held_to_limits(function: Function) -> Callable[..., Any]:
    """Hold each run of a rule to its limit of steps.

    A strategy's are not charged to the rule that asked it.
    """
    run = function.run
    if not function.is_counted:
        return run

    def limited(state: ScriptState, *given: Any) -> Any:
        spare, limit = state.limit - state.steps, state.steps + MOST_STEPS
        state.limit = limit if limit < state.budget else state.budget
        result = run(state, *given)
        state.limit = state.steps + spare
        return result

    return limited


def _at_its_moment(function: Function) -> Callable[..., Any]:
    run = held_to_limits(function)
    return lambda state, *given: run(state, *given, *state.moment)


def amounts_as_effects(move: Move) -> Effects:
    return frozenset(
        Effect("table" if amount.of_table else "player", amount.at, ME) for amount in move.amounts
    )
