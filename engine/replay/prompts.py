"""What to show a recorder now: the player to act, and the one who has just finished."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.contract.agenda import THE_TABLE
from engine.contract.game import AnyGame
from engine.contract.offers import UNSEEN, Offer, Prompt, Question
from engine.contract.referee import Deed
from engine.contract.state import NOBODY, State
from engine.contract.story import joined, openly, secret
from engine.replay import pacing
from engine.replay.replay import Replay
from engine.replay.score_order import yet_to_score
from engine.replay.step import round_name
from schema.limits import MAX_ROUNDS

EVERY_ANSWER = "\n"  # which no cell holds
STILL_TO_SAY = "To settle the result, say what the table saw"
MOST_ASKS_AHEAD = 40  # runs of a rule for one tree, so that a tap stays quick


class Outlook(NamedTuple):
    state: State  # with the next player's sitting and income already counted
    prompts: list[Prompt]  # the player to act comes first
    news: str = ""  # what the start of that turn brings

    @property
    def open_news(self) -> str:
        """The news as an onlooker may hear it."""
        return openly(self.news)


Prompting = Callable[[str, int, State], Prompt]  # from a heading, a seat and a state


def outlook(replay: Replay, *, face_down: bool = False, viewer: int = NOBODY) -> Outlook:
    """Return what to offer now. With `face_down`, the offers give away no card that `viewer` can't see."""
    game, state = replay.game, replay.state

    def prompting(heading: str, seat: int, state: State) -> Prompt:
        covered = game.sight.view(state, viewer)
        if face_down and covered:
            return Prompt(
                heading, seat, game.referee.offers(covered), covered, is_secret=True, is_face_down=True
            )
        return Prompt(heading, seat, game.referee.offers(state), state, is_secret=covered is not None)

    if replay.ended or not state.names or state.round > MAX_ROUNDS:
        return Outlook(state, [])
    if state.over:
        return Outlook(state, _last_chance(replay, prompting))
    if state.round == 0 and not state.round_closed and (setup := game.referee.setup_offers(state)):
        return Outlook(state, [Prompt(round_name(0), NOBODY, setup)])
    if not game.referee.keeps_turns and (seats := yet_to_score(state)):
        return score_outlook(replay, seats[0])
    now = replay.fork()
    now.stop_looking_ahead()
    state, told = now.state, len(replay.steps)
    while game.agenda and state.due and not state.over and not game.referee.offers(state):
        game.agenda.run_unrecorded(state)
    if state.seat != NOBODY and not state.due and not game.turn_is_done(state):
        return Outlook(state, [_prompt(prompting, state)], joined(state.told.sentences))
    ahead = now.fork()
    ahead.state.story = state.told.copy()
    _run_on(ahead)
    prompts = [_prompt(prompting, ahead.state)] if ahead.state.seat != NOBODY or ahead.state.due else []
    if ahead.state.round > MAX_ROUNDS or not (prompts and prompts[0].offers):
        ahead, prompts = now, []
    prompts += _without_the_table(prompting, ahead) if prompts else []
    prompts += _leftovers(prompting, state)
    prompts += [] if ahead.state.due else _who_else_may_be_next(prompting, now, prompts)
    news = [secret(step.text, step.open_text) for step in ahead.steps[told:]]
    news_in_one = joined([*news, *ahead.state.told.sentences])
    shown = game.agenda.as_unsure_as(ahead.state, state) if game.agenda else ahead.state
    return Outlook(shown, [prompt for prompt in prompts if prompt.offers], news_in_one)


def score_outlook(replay: Replay, seat: int) -> Outlook:
    """Return a seat's offers on a score pad: in this round, or in the next if they have scored in it."""
    number = replay.state.round if seat in yet_to_score(replay.state) else replay.state.round + 1
    if number > MAX_ROUNDS:
        return Outlook(replay.state, [])
    now = replay.fork()
    pacing.enter_turn(now, seat, number, Deed(lambda: None, needs_new_turn=True))
    heading = f"{round_name(number)}: {now.state.names[seat]}"
    return Outlook(now.state, [Prompt(heading, seat, now.game.referee.offers(now.state), now.state)])


def _leftovers(prompting: Prompting, state: State) -> list[Prompt]:
    if state.seat == NOBODY or state.due or state.out[state.seat]:
        return []
    prompt = prompting(f"{state.names[state.seat]} can still", state.seat, state)
    return [prompt] if prompt.offers else []


def _who_else_may_be_next(prompting: Prompting, now: Replay, prompts: list[Prompt]) -> list[Prompt]:
    seats, more = {prompt.seat for prompt in prompts}, []
    for seat in dict.fromkeys(now.game.agenda.may_be_next(now.state) if now.game.agenda else ()):
        if seat not in seats:
            other = now.fork()
            pacing.enter_turn(other, seat, None, Deed(lambda: None))
            more.append(replace(_prompt(prompting, other.state), heading=f"Or {now.players[seat]}"))
    return more


def _without_the_table(prompting: Prompting, ahead: Replay) -> list[Prompt]:
    """Return what comes after the questions that only the table can answer, so that none holds up play."""
    agenda, referee = ahead.game.agenda, ahead.game.referee
    if not (agenda and ahead.state.due):
        return []

    def is_for_the_table(state: State) -> bool:
        return THE_TABLE in (asks := agenda.asks(state)) and "question" not in asks

    if not is_for_the_table(ahead.state):
        return []
    unanswered = ahead.fork()
    while unanswered.state.due and not unanswered.state.over and is_for_the_table(unanswered.state):
        agenda.run_unrecorded(unanswered.state)
    state = (further := unanswered.fork()).state
    pacing.run_on(further, lambda: not is_for_the_table(state) and bool(referee.offers(state)))
    if state.over or state.round > MAX_ROUNDS or (state.seat == NOBODY and not state.due):
        return []
    prompt = _prompt(prompting, state)
    others = [] if state.due else _who_else_may_be_next(prompting, unanswered, [prompt])
    return [replace(prompt, heading=f"Or go on. {prompt.heading}"), *others]


def _last_chance(replay: Replay, prompting: Prompting) -> list[Prompt]:
    """Return what may still be entered, since a game may end with a turn in which there is more to spend.

    The table may also still answer a trigger that the game ended without.
    """
    (now := replay.fork()).stop_looking_ahead()
    leftovers = [] if now.state.over else _leftovers(prompting, now.state)
    if now.awaits_the_table and now.state.due and not now.state.over:
        prompt = _prompt(prompting, now.state)
        leftovers = [replace(prompt, heading=STILL_TO_SAY)] if prompt.offers else []
    return [Prompt("", NOBODY), *leftovers] if leftovers else []


def _run_on(ahead: Replay) -> None:
    ahead.scenes = False
    pacing.run_on(ahead, lambda: bool(ahead.game.referee.offers(ahead.state)))


def _prompt(prompting: Prompting, state: State) -> Prompt:
    seat = state.due[0].seat if state.due else state.seat
    heading = round_name(state.round) + ("" if seat == NOBODY else f": {state.names[seat]}")
    return prompting(heading, seat, state)


def grown(game: AnyGame, prompt: Prompt, offer: Offer, answers: Sequence[str]) -> Offer:
    """Return the offer with a question for each of these answers, and then the next one, if there is one."""
    questions = [*offer.questions[: len(answers)]]
    while offer.grows and len(questions) <= len(answers):
        if (question := game.referee.next_question(prompt.state, offer, answers[: len(questions)])) is None:
            break
        questions.append(question)
    return offer.with_questions(questions) if offer.grows else offer


class Tree(NamedTuple):
    """Questions ahead of the answers, so that a tap board needs no round trip for each."""

    questions: list[Question]
    # For each node, its question, and where each answer leads: to a node, or to None if the row is complete.
    nodes: list[tuple[int, dict[str, int | None]]]


def tree_of(
    game: AnyGame, prompt: Prompt, offer: Offer, answers: Sequence[str], runs: int = MOST_ASKS_AHEAD
) -> Tree:
    """Return the questions ahead, or an empty tree if the row is complete.

    It grows breadth first, so the likeliest next taps are covered.
    """
    tree = Tree([], [])
    waiting: deque[tuple[dict[str, Any], tuple[str, ...]]] = deque([({}, tuple(answers))])
    while waiting and runs > 0:
        leads, path = waiting.popleft()
        is_known = not path and offer.questions
        question = offer.questions[0] if is_known else game.referee.next_question(prompt.state, offer, path)
        runs -= 1
        if prompt.is_face_down and tree.nodes and (question is None or question.follows_a_secret):
            continue  # where an answer leads may tell of a secret, so it is looked up once it is given
        leads[path[-1] if path else UNSEEN] = None if question is None else len(tree.nodes)
        if question is None:
            continue
        if question not in tree.questions:
            tree.questions.append(question)
        own: dict[str, int | None] = {}
        tree.nodes.append((tree.questions.index(question), own))
        values = [*(option.value for option in question.options if question.kind != "some"), UNSEEN]
        if len(path) + 1 >= offer.grows:
            own[EVERY_ANSWER] = None
        else:
            waiting += [(own, (*path, value)) for value in values]
    return tree
