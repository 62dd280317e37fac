"""The referee, which runs a rule on the answers in a row, and tells what the rule did."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, cast

from engine.contract.agenda import THE_TABLE
from engine.contract.asking import Unanswered, stop
from engine.contract.state import NOBODY, Due
from engine.contract.story import Secret, Shown, ShownInSecret, Story
from engine.language.compile.compiler import FAILURES
from engine.language.compile.effects import ASKING, DRAWS, ME, Effect, Effects, outside
from engine.language.compile.program import Program
from engine.language.compile.rules import Move, Targets, amounts_as_effects
from engine.language.parts import kinds
from engine.language.parts.limits import MOST_STEPS_IN_A_GAME, STEPS_FOR_A_ROW
from engine.language.parts.values import Card, Mistake, Pile, Player, Stop, UnseenCard, Unsure, UnsurePile
from engine.language.record import gaps, telling
from engine.language.record.inquiry import inquiring
from engine.language.record.rows import asks_the_table
from engine.language.run import knowledge
from engine.language.run.answers import TABLE_SAYS, Asker, Habit, RowAsker, Written
from engine.language.run.careful import CarefulChoices
from engine.language.run.operations import a_list
from engine.language.run.state import ScriptState
from engine.words import amount_of, fold, quote, shorten
from schema.problems import Refused

_USUAL_HABIT = Habit()
_HABITS = (
    _USUAL_HABIT,
    Habit(forced_draws=False),
    Habit(forced_choices=True),
    Habit(False, True),
    Habit(face_down=True),
)
_HELPER = re.compile(r"def\s+(\w+)")


class Followed(NamedTuple):
    story: Story
    asker: RowAsker
    ended: bool = False  # the rule called for the end of the game
    stop: Stop | None = None
    mistake: Mistake | None = None
    refusal: Refused | None = None

    @property
    def is_troubled(self) -> bool:
        return bool(
            self.refusal or self.story.flags or self.mistake or (not self.stop and self.asker.left_over())
        )


class Referee:
    def __init__(self, program: Program) -> None:
        self.program, self.rules, self.names = program, program.careful, program.names
        self._asking_the_table = {
            at for at, t in enumerate(self.rules.triggers) if asks_the_table(program, t)
        }

    def follow(
        self,
        state: ScriptState,
        seat: int,
        cells: Mapping[str, str],
        run: Callable[[], bool],
        usual: Habit = _USUAL_HABIT,
    ) -> tuple[Followed, ScriptState]:
        """Run a rule on a row's cells, and return what came of it and the state before.

        A faulty rule or a refused row changes nothing.
        """
        story, before = state.told, state.copy()
        state.budget = before.budget = min(state.budget + STEPS_FOR_A_ROW, state.steps + MOST_STEPS_IN_A_GAME)

        def attempt(habit: Habit) -> Followed:
            state.become(before.copy())
            return self._attempt(state, seat, RowAsker(cells, habit), run, story.step)

        result = first = self._attempt(state, seat, RowAsker(cells, usual), run, story.step)
        if first.asker.met_forced and first.asker.had_entries and (first.is_troubled or first.asker.lacked):
            fitting = (
                tried
                for tried in map(attempt, (habit for habit in _HABITS if habit != usual))
                if not tried.is_troubled and not tried.asker.lacked
            )
            result = next(fitting, None) or attempt(usual)
        if result.asker.guessed and (result.is_troubled or "choice" in result.asker.lacked):
            result = attempt(usual._replace(guesses=False))
        # As when an earlier row was amended, so that the rule now asks other questions.
        if result.asker.is_out_of_step and not (result.refusal or result.mistake or result.story.flags):
            cells = {cell: text for cell, text in cells.items() if cell != TABLE_SAYS}
            result = attempt(result.asker.habit)
            result.story.flag(
                "The table's answers are more or fewer than the rule's questions, so none is used. "
                "Enter them again, and end with ? if the rest went unseen."
            )
        state.story, state.asker = story, None
        if result.refusal or result.mistake:
            state.become(before.copy())
        if result.refusal:
            raise result.refusal
        return result, before

    def _attempt(
        self, state: ScriptState, seat: int, asker: RowAsker, run: Callable[[], bool], step: int
    ) -> Followed:
        state.asker = asker
        result = Followed(story := Story(step), asker)
        state.story = story
        try:
            return result._replace(ended=run())
        except Stop as stopped:
            gaps.make_unsure_after(self.rules, state, stopped, seat)
            return result._replace(stop=stopped)
        except Refused as refused:
            return result._replace(refusal=refused)
        except FAILURES as error:
            if (mistake := self.program.explain(error)) is None:
                raise
            return result._replace(mistake=mistake)

    # A move.

    def is_possible(
        self, state: ScriptState, me: Player, move: Move, targets: Targets | None = None
    ) -> bool | None:
        """Tell whether a move is legal, or return None if the log can't tell.

        A rule that fails is left to show its mistake when it is played.
        """
        try:
            return self.rules.is_legal(state, me, move, targets)
        except (Stop, *FAILURES):
            return None

    def possible(self, state: ScriptState, me: Player, targets: Targets | None = None) -> dict[str, bool]:
        """Return each move that may be legal, and whether it surely is."""
        cards = self.rules.cards_in[state.phase]
        hand = self.rules.hand(state, me) if cards else Pile()
        held = knowledge.known(hand)
        may_hold = (
            dict.fromkeys(knowledge.could_hold(state, hand, self.names.cards.values())) if cards else {}
        )
        may_hold = may_hold if self.names.script.keeps_hands else dict.fromkeys(self.names.cards.values())
        found = {}
        for move in (
            *self.rules.actions_in[state.phase],
            *(cards[card] for card in may_hold if card in cards),
        ):
            if (legal := self.is_possible(state, me, move, targets)) is not False:
                found[move.card or move.name] = bool(legal) and (move.card is None or move.card in held)
        return found

    def why_not(self, state: ScriptState, me: Player, move: Move) -> str:
        name, hand = state.names[me.at], Pile() if move.card is None else self.rules.hand(state, me)
        # A card with no rule may have brought any other into the hand.
        is_hand_known = self.names.script.keeps_hands and not state.has_unruled_effects
        if (
            move.card is not None
            and is_hand_known
            and move.card not in knowledge.could_hold(state, hand, [move.card])
        ):
            card = "a card" if self.names.landing_of(move.card).seen_by != "all" else move.name
            return f"{name} plays {card}, but holds no {'such ' if list.copy(hand) else ''}card."
        return self.why_illegal(state, me, move)

    def why_illegal(self, state: ScriptState, me: Player, move: Move) -> str:
        if self.is_possible(state, me, move) is not False:
            return ""
        name = state.names[me.at]
        what = move.name if move.card is None else f"play {move.name}"
        if short := self.rules.lacks(state, me, move):
            owner, has = ("the table", state.table) if short.of_table else (name, state.values[me.at])
            price = amount_of(short.cost, self.names.spoken(short.name))
            return f"To {what} costs {price}, but {owner} has {has[short.at]}."
        given = () if move.card is None else (move.card,)
        if move.only_if and not move.only_if(state, me, *given):
            condition = shorten(" ".join(move.part.only_if.split()), 120)
            return f"{name} can {what} only if {condition}, which is not so."
        return f"{name} can't {what}, since there is no target for it."

    def make(
        self,
        state: ScriptState,
        me: Player,
        move: Move,
        aimed: list[Any],
        lay_down: Callable[[], None] | None = None,
    ) -> bool:
        """Make a move as far as the log lets it go, and return whether it called for the end of the game.

        The move's target is put into `aimed`, and after it the copy of a card that it lays down.
        """
        rules, unaimed, copy = self.rules, None, None
        try:
            aimed[:] = [self._aim(state, me, move) if move.targets else None]
        except Stop as stopped:
            aimed[:], unaimed = [Unsure(0)], stopped
        if lay_down:
            lay_down()
        elif move.card is not None:
            if not knowledge.show(state, hand := rules.hand(state, me), move.card):
                knowledge.take(state, hand, 0, move.card)  # the finding has been made
                knowledge.put(hand, [move.card.another()])
            story, state.story = state.story, None
            aimed.append(copy := rules.lay_down(state, me, move.card))
            state.story = story
        rules.pay(state, me, move)
        if unaimed:
            stopped_early = Stop(unaimed.what)
            stopped_early.unrun = outside(move.effects)
            raise stopped_early
        if move.targets and aimed[0] is None and not any(cell == "target" for cell, _ in state.asker.given):
            return False  # it had no target, which is a finding already
        with inquiring(self.names, state):
            return rules.carry_out(state, me, move, aimed[0], copy)

    def _aim(self, state: ScriptState, me: Player, move: Move) -> Any:
        assert move.targets
        state.asking = move.name
        everything = self.names.all_of(move.target_kind, len(state.names))
        try:
            if a_list(move.targets(state, me, *() if move.card is None else (move.card,))) or not everything:
                return self.rules.aim(state, me, move)
            if not state.asker.has_forced("target"):
                return None
        except Stop as stopped:
            if not everything or any(cell == "target" for cell, _ in state.asker.given):
                raise stopped from None
            if move.target_kind == kinds.CARD:
                everything = self._cards_within_reach(state, me, move) or everything
        except Mistake:
            return self.rules.aim(state, me, move)  # which names the rule
        if len(everything) == 1:
            everything = everything * 2  # or the one option would be taken without a look at the row
        chosen = self.rules.library.pick(state, everything, me, "", "target")
        if self.names.has_card_tracks and type(chosen) is Card:
            return self._only_copy(state, chosen, self._piles_within_reach(state, me, move))
        return chosen

    def _only_copy(self, state: ScriptState, card: Card, within_reach: list[Pile]) -> Card:
        """Return the copy that a card's name must mean, or stop if it may mean several that differ."""
        holders = [pile for pile in within_reach if card in knowledge.could_hold(state, pile, [card])]
        if len(holders) == 1 and type(holders[0]) is not UnsurePile:
            copies = [copy for copy in knowledge.could_hold(state, holders[0], [card]) if copy == card]
            if not any(copy.token in state.on_cards for copy in copies):
                return cast(CarefulChoices, self.rules.library).turns_out_in(state, holders[0], card)
        open_piles = [pile for pile in state.piles if not self.names.is_secret(pile.at)]
        copies = [copy for pile in open_piles for copy in knowledge.known(pile) if copy == card]
        if len(copies) != 1 or UnsurePile in map(type, open_piles):
            raise Stop("not knowing which copy it was")
        return copies[0]

    def _cards_within_reach(self, state: ScriptState, me: Player, move: Move) -> list[Card]:
        piles, every = self._piles_within_reach(state, me, move), self.names.cards.values()
        found = {card for pile in piles for card in knowledge.could_hold(state, pile, every)}
        return sorted(found, key=knowledge.ORDER)

    def _piles_within_reach(self, state: ScriptState, me: Player, move: Move) -> list[Pile]:
        """Return the piles that a target names, or none if its text doesn't tell where its cards lie."""
        names, code, found = self.names, move.part.target, []
        words = set(re.findall(r"\w+", code))
        if "card" in words or re.search("[\"']", code) or words & set(_HELPER.findall(names.script.helpers)):
            return []
        for name in sorted(words & names.piles.keys()):
            seats = range(len(state.names)) if re.search(rf"\.\s*{name}\b", code) else [me.at]
            found += [state.piles[at] for at in names.all_like(names.piles[name], seats)]
        return found

    def play_unseen_card(self, state: ScriptState, me: Player) -> None:
        rules = self.rules
        story, state.story = state.story, None
        rules.lay_down(state, me, UnseenCard(knowledge.ANY_POOL))
        state.story = story
        effects = rules.of_cards.union(*map(amounts_as_effects, rules.cards.values()))
        landing = self._landing_piles()
        gaps.make_unsure(rules, state, effects | landing if len(landing) > 1 else effects, me.at)

    def _landing_piles(self) -> Effects:
        piles = (self.names.played_to, *self.names.cards_played_to.values())
        return frozenset(Effect("pile", pile.name, ME) for pile in piles)

    def effects_of_moves(self, moves: Collection[Move]) -> Effects:
        """Return all that some moves with no rows might have done."""
        effects = frozenset().union(*(outside(move.effects) | amounts_as_effects(move) for move in moves))
        if any(move.card for move in moves):
            return effects | self._landing_piles() | {Effect("pile", self.names.piles["hand"].name, ME)}
        return effects

    # A trigger.

    def fire(self, state: ScriptState, due: Due, *, surely: bool = False) -> bool:
        with inquiring(self.names, state):
            return self.rules.fire(state, due, surely=surely)

    def may_ask_the_table(self, state: ScriptState, due: Due) -> bool:
        return due.trigger in self._asking_the_table and gaps.has_gaps(state)

    def asks(self, state: ScriptState, due: Due) -> set[str]:
        if not (self.rules.triggers[due.trigger].asks or self.may_ask_the_table(state, due)):
            return set()
        found: set[str] = set()

        def note(ask: Any) -> Written:
            if ask.cell == TABLE_SAYS:
                found.update([THE_TABLE] if due.trigger in self._asking_the_table else [])
                return Written("")
            found.add("draw" if ask.kind == "draw" else "question")
            return Written("") if ask.kind == "draw" else stop(ask)

        trial = state.copy()
        trial.story, trial.asker = Story(0), Asker(note)
        try:
            self.fire(trial, due)
        except Stop as stopped:
            unrun = gaps.make_unsure_after(self.rules, trial, stopped, due.seat) & ASKING
            found |= {"draw" if effect == DRAWS else "question" for effect in unrun}
        except (Unanswered, *FAILURES):
            pass
        return found

    # Telling.

    def tell(
        self,
        state: ScriptState,
        before: ScriptState,
        seat: int,
        opening: str,
        result: Followed,
        *,
        quiet: bool = False,
        is_card: bool = False,
        verb: str = "",
    ) -> None:
        """Add to the story what a rule did. With `quiet`, a rule that did nothing is left out.

        `verb` is the name of the action, if that is all that the opening tells.
        """
        story = state.told
        if result.mistake:
            story.say(
                telling.followed_by(opening, ", which has no effect.", is_secret=self._holds_cards(result))
            )
            slip = result.story.flags.get(story.step)  # the rule may have failed only because of that
            story.flag(slip.message if slip else f"A mistake in the rules. {result.mistake}")
            return
        telling.take_as_told(self.names, before, result.asker)
        asker, changes = result.asker, telling.changes(self.names, state, before)
        inputs, open_inputs = (
            telling.answers(state, asker, seat, is_card, openly) for openly in (False, True)
        )
        is_secret = bool(asker.secrets) or (bool(asker.left_over()) and self._holds_cards(result))
        first = telling.followed_by(opening, f"{inputs}.", f"{open_inputs}.", is_secret=is_secret)
        is_eventful = inputs or changes or asker.heard
        if not inputs and changes and not isinstance(opening, Secret):
            first, changes = telling.of_a_card(opening, first, changes)
        if march := telling.march(self.names, state, before, seat, verb, asker):
            first, changes = march.sentence, [change for change in changes if change != march.in_place_of]
        stops = [f"The rule stops at {result.stop.what}."] if result.stop else []
        if is_eventful or result.story.sentences or not quiet:
            story.sentences += [first, *asker.heard, *changes, *result.story.sentences, *stops]
        story.marks += result.story.marks
        for step, flag in result.story.flags.items():
            story.flags.setdefault(step, flag)
        if not result.stop and (left_over := result.asker.left_over()):
            cell, text = left_over[0]
            what = "another card" if any(fold(text) == fold(c) for c in self.names.cards) else quote(text)
            story.flag(f"The rule asks for nothing more, but the row has {what} under {cell}.")
        faces = tuple(text for cell, text in result.asker.given if cell == "roll")[:12]
        if faces and seat != NOBODY:
            is_secret = any(asker.given[at][0] == "roll" for at in asker.secrets)
            story.shown.append((ShownInSecret if is_secret else Shown)(seat, faces=faces))

    def _holds_cards(self, result: Followed) -> bool:
        """Tell whether what the rule left unread of its row may be a secret."""
        return result.asker.had_entries and bool(self.names.cards)
