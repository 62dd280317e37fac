"""The referee, which runs a rule on the answers in a row, and tells what the rule did."""

import re
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from engine.contract.asking import Unanswered, stop
from engine.contract.state import NOBODY, Due
from engine.contract.story import Secret, Shown, ShownInSecret, Story, openly, secret
from engine.language.compile.compiler import FAILURES
from engine.language.compile.effects import ASKING, DRAWS, ME, Effect, Effects, outside
from engine.language.compile.program import Move, Program, Targets, amounts_as_effects
from engine.language.parts import kinds
from engine.language.parts.limits import MOST_STEPS_IN_A_GAME, STEPS_FOR_A_ROW
from engine.language.parts.values import Card, Mistake, Pile, Player, Stop, UnseenCard, Unsure, guess
from engine.language.record import gaps
from engine.language.run import knowledge
from engine.language.run.answers import Asker, Habit, RowAsker, Written
from engine.language.run.operations import a_list
from engine.language.run.state import ScriptState
from engine.words import amount_of, fold, listing, quote, shorten
from schema.problems import Refused

_OTHER_HABITS = (
    Habit(forced_draws=False),
    Habit(forced_choices=True),
    Habit(False, True),
    Habit(face_down=True),
)
_VERBS = {"target": "", "roll": ", rolls", "drawn": ", draws", "choice": ", chooses"}
_FACE_DOWN = ""  # in place of a card's name; no answer is spelt so
_HELPER = re.compile(r"def\s+(\w+)")
MOST_CHANGES = 12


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

    def follow(
        self, state: ScriptState, seat: int, cells: Mapping[str, str], run: Callable[[], bool]
    ) -> tuple[Followed, ScriptState]:
        """Run a rule on a row's cells, and return what came of it and the state before.

        A faulty rule or a refused row changes nothing.
        """
        story, before = state.told, state.copy()
        state.budget = before.budget = min(state.budget + STEPS_FOR_A_ROW, state.steps + MOST_STEPS_IN_A_GAME)

        def attempt(habit: Habit) -> Followed:
            state.become(before.copy())
            return self._attempt(state, seat, RowAsker(cells, habit), run, story.step)

        result = first = self._attempt(state, seat, RowAsker(cells, Habit()), run, story.step)
        if first.asker.met_forced and first.asker.had_entries and (first.is_troubled or first.asker.lacked):
            fitting = (
                tried
                for tried in map(attempt, _OTHER_HABITS)
                if not tried.is_troubled and not tried.asker.lacked
            )
            result = next(fitting, None) or attempt(Habit())
        if result.asker.guessed and (result.is_troubled or "choice" in result.asker.lacked):
            result = attempt(Habit(guesses=False))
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
        cards = self.rules.cards
        hand = self.rules.hand(state, me) if cards else Pile()
        held = knowledge.known(hand)
        may_hold = (
            dict.fromkeys(knowledge.could_hold(state, hand, self.names.cards.values())) if cards else {}
        )
        found = {}
        for move in (*self.rules.actions, *(cards[card] for card in may_hold if card in cards)):
            if (legal := self.is_possible(state, me, move, targets)) is not False:
                found[move.card or move.name] = bool(legal) and (move.card is None or move.card in held)
        return found

    def why_not(self, state: ScriptState, me: Player, move: Move) -> str:
        name, hand = state.names[me.at], Pile() if move.card is None else self.rules.hand(state, me)
        if move.card is not None and move.card not in knowledge.could_hold(state, hand, [move.card]):
            card = "a card" if self.names.played_to.seen_by != "all" else move.name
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

        The move's target is put into `aimed`.
        """
        rules, unaimed = self.rules, None
        try:
            aimed[:] = [self._aim(state, me, move) if move.targets else None]
        except Stop as stopped:
            aimed[:], unaimed = [Unsure(0)], stopped
        if lay_down:
            lay_down()
        elif move.card is not None:
            if not knowledge.show(
                state, hand := rules.hand(state, me), move.card
            ):  # the finding has been made
                knowledge.take(state, hand, move.card)
                knowledge.put(hand, [move.card])
            story, state.story = state.story, None
            rules.lay_down(state, me, move.card)
            state.story = story
        rules.pay(state, me, move)
        if unaimed:
            stopped_early = Stop(unaimed.what)
            stopped_early.unrun = outside(move.effects)
            raise stopped_early
        if move.targets and aimed[0] is None and not any(cell == "target" for cell, _ in state.asker.given):
            return False  # it had no target, which is a finding already
        return rules.carry_out(state, me, move, aimed[0])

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
        return self.rules.library.pick(state, everything, me, "", "target")

    def _cards_within_reach(self, state: ScriptState, me: Player, move: Move) -> list[Card]:
        """Return the cards that may be in the piles that a target names, or none if its text doesn't tell."""
        names, code, found = self.names, move.part.target, set()
        words = set(re.findall(r"\w+", code))
        if "card" in words or re.search("[\"']", code) or words & set(_HELPER.findall(names.script.helpers)):
            return []
        for name in words & names.piles.keys():
            seats = range(len(state.names)) if re.search(rf"\.\s*{name}\b", code) else [me.at]
            for seat in seats:
                pile = state.piles[names.pile_at(names.piles[name], seat)]
                found.update(knowledge.could_hold(state, pile, names.cards.values()))
        return sorted(found, key=knowledge.ORDER)

    def play_unseen_card(self, state: ScriptState, me: Player) -> None:
        rules = self.rules
        story, state.story = state.story, None
        rules.lay_down(state, me, UnseenCard(knowledge.ANY_POOL))
        state.story = story
        gaps.make_unsure(
            rules, state, rules.of_cards.union(*map(amounts_as_effects, rules.cards.values())), me.at
        )

    def effects_of_moves(self) -> Effects:
        """Return all that a turn with no rows might have done."""
        rules = self.rules
        piles = {self.names.piles["hand"].name, self.names.played_to.name} if rules.cards else set()
        every = (outside(move.effects) | amounts_as_effects(move) for move in rules.moves.values())
        return frozenset(Effect("pile", name, ME) for name in piles).union(*every)

    # A trigger.

    def asks(self, state: ScriptState, due: Due) -> set[str]:
        if not self.rules.triggers[due.trigger].asks:
            return set()
        found: set[str] = set()

        def note(ask: Any) -> Written:
            found.add("draw" if ask.kind == "draw" else "question")
            return Written("") if ask.kind == "draw" else stop(ask)

        trial = state.copy()
        trial.story, trial.asker = Story(0), Asker(note)
        try:
            self.rules.fire(trial, due)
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
    ) -> None:
        """Add to the story what a rule did. With `quiet`, a rule that did nothing is left out."""
        story = state.told
        if result.mistake:
            story.say(_followed_by(opening, ", which has no effect.", is_secret=self._holds_cards(result)))
            slip = result.story.flags.get(story.step)  # the rule may have failed only because of that
            story.flag(slip.message if slip else f"A mistake in the rules. {result.mistake}")
            return
        asker, changes = result.asker, self._changes(state, before)
        inputs, open_inputs = _inputs(asker.given, is_card), _inputs(_openly_given(asker), is_card)
        is_secret = bool(asker.secrets) or (bool(asker.left_over()) and self._holds_cards(result))
        first = _followed_by(opening, f"{inputs}.", f"{open_inputs}.", is_secret=is_secret)
        stops = [f"The rule stops at {result.stop.what}."] if result.stop else []
        if inputs or changes or result.story.sentences or not quiet:
            story.sentences += [first, *changes, *result.story.sentences, *stops]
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

    def _changes(self, state: ScriptState, before: ScriptState) -> list[str]:
        names, found = self.names, []
        owners = [
            (state.owner(seat), "player", now, before.values[seat]) for seat, now in enumerate(state.values)
        ]
        for owner, per, now, earlier in [*owners, ("The", "table", state.table, before.table)]:
            for track, new, old in zip(names.tracks_per[per], now, earlier, strict=True):
                if track.chart and (words := _change(old, new)):
                    found.append(f"{owner} {names.spoken(track.name)}: {words}.")
        if type(state.bonus) is not Unsure and (gain := state.bonus - guess(before.bonus)):
            found.append(f"That is {gain:+} on the roll.")
        for name, new, old in zip(state.names, state.places, before.places, strict=True):
            if type(new) is Unsure and type(old) is not Unsure:
                found.append(f"{name}'s place: unsure.")
            elif type(new) is not Unsure and (type(old) is Unsure or new != old):
                found.append(f"{name} leaves the board." if new is None else f"{name} goes to {new}.")
        for track, now, earlier in zip(
            names.tracks_per["space"], state.on_spaces, before.on_spaces, strict=True
        ):
            changed = [
                (words, space)
                for space, new, old in zip(names.terrain.spaces, now, earlier, strict=True)
                if track.chart and (words := _change(old, new))
            ]
            for words, spaces in groupby(changed, lambda pair: pair[0]):
                where = [space for _, space in spaces]
                found.append(
                    f"The {track.name} of "
                    f"{listing(where) if len(where) < 7 else f'{len(where)} spaces'}: {words}."
                )
        more = [f"{len(found) - MOST_CHANGES} more numbers change."] if len(found) > MOST_CHANGES + 1 else []
        return found[:MOST_CHANGES] + more if more else found


def _change(old: Any, new: Any) -> str:
    if type(new) is Unsure:
        return "" if type(old) is Unsure else "unsure"
    if type(old) is Unsure:
        return f"now {new}"
    return "" if old == new else f"{guess(old)} → {new}"


def _followed_by(opening: str, words: str, open_words: str = "", *, is_secret: bool) -> str:
    if is_secret or isinstance(opening, Secret):
        return secret(opening + words, openly(opening) + (open_words or words))
    return opening + words


def _openly_given(asker: Asker) -> list[tuple[str, str]]:
    """Return the answers as an onlooker hears them.

    A secret choice is left out, since that there was one may itself tell of the cards.
    """
    return [
        (cell, _FACE_DOWN if at in asker.secrets else text)
        for at, (cell, text) in enumerate(asker.given)
        if at not in asker.secrets or cell == "drawn"
    ]


def _inputs(given: list[tuple[str, str]], is_card: bool) -> str:
    text = ""
    for cell, entries in groupby(given, lambda pair: pair[0]):
        texts = [{"-": "nothing"}.get(entry, entry) for _, entry in entries]
        if face_down := texts.count(_FACE_DOWN):
            texts = [t for t in texts if t != _FACE_DOWN] + [
                "a card" if face_down == 1 else f"{face_down} cards"
            ]
        if unseen := texts.count("?"):
            noun = {"roll": "die", "drawn": "card"}.get(cell, cell)
            texts = [
                *(t for t in texts if t != "?"),
                f"an unseen {noun}" if unseen == 1 else f"{unseen} unseen {noun}s",
            ]
        text += f"{_VERBS[cell]} {shorten(listing(texts), 200)}"
    return f" on{text}" if is_card and text.startswith(" ") else text
