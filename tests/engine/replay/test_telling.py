"""A gap never stops the recording: there is always a next turn, and whatever is unsure can be told."""

from random import Random

import pytest

from engine.bots.playing import play, usual_players
from engine.contract.picture import Mark
from engine.contract.state import NOBODY
from engine.language.parts.names import identifier
from engine.language.parts.values import spell
from engine.language.run.holdings import holdings
from engine.replay import Replay
from engine.replay.prompts import outlook
from engine.replay.step import Logged
from engine.rulesets import bundled, game_for
from tests.support.own_games import ADDED, SCRIPTED, erased, own, told
from tests.support.random_play import random_game
from tests.support.tabletop import clean, crystals, only_finding, race, track

GAMES = SCRIPTED | ADDED | {name: bundled()[name] for name in ("crystals-2", "swords-and-agiels-1")}


def counting(replay):
    return {offer.label: offer for offer in replay.game.referee.counting_offers(outlook(replay).state)}


def tell(replay, label, *answers):
    replay.add(Logged(counting(replay)[label].answered(answers)))
    return replay.steps[-1]


def headings(replay):
    return [prompt.heading for prompt in outlook(replay).prompts]


def has_a_next_turn(replay):
    assert replay.state.over or outlook(replay).prompts[0].offers


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_after_any_gaps_there_is_a_next_turn(rules):
    game = game_for(rules)
    for seed, unseen in enumerate((0.15, 0.6)):
        random_game(game, usual_players(game), Random(seed), 50, unseen, has_a_next_turn)


def what_the_table_has(game, truth, offer, question):
    names, row = game.names, offer.row
    seat = truth.names.index(row.player) if row.player else NOBODY
    if question.cell == "up_next":
        return game.agenda.rules.triggers[truth.due[0].trigger].name if truth.due else truth.names[truth.seat]
    if question.cell == "is_out":
        return "yes" if truth.out[seat] else "no"
    if question.cell == "place":
        return str(truth.places[seat])
    if pile := game.referee.observer.piles.get(question.cell):
        cards = truth.piles[names.pile_at(pile, seat)]
        return str(cards.count(question.label) if "for_each" in row.cells else len(cards))
    track = names.tracks[identifier(question.cell)]
    owner = NOBODY if track.part.per in ("table", "space") else seat
    held = {holding.on: holding.value for holding in holdings(names, truth, track, owner)}
    return spell(held[question.label if "for_each" in row.cells else ""], ())


def tell_the_truth(replay, truth):
    for _ in range(30):
        if not (offers := counting(replay)):
            return
        label, offer = next(iter(offers.items()))
        tell(replay, label, *(what_the_table_has(replay.game, truth, offer, q) for q in offer.questions))
    pytest.fail(f"{[*counting(replay)]} can't be told.")


def in_the_open(game, state):
    values = [game.values(state, seat) for seat in range(len(state.names))]
    scene = game.picture.scene(state)
    return values, state.table, state.out, state.seat, scene.tokens, scene.marks, game.referee.unsure(state)


def games_with_gaps(game, seeds):
    """Each is cut after a turn's row, where the whole log and the one with gaps wait for the same player."""
    for seed in seeds:
        rng, rows = Random(seed), []
        play(game, usual_players(game), seed, rows)
        for cut in rng.sample(range(min(len(rows), 50)), min(len(rows), 5)):
            truth = outlook(Replay.of_rows(game, rows[:cut])).state
            partial = Replay.of_rows(game, erased(game, rows[:cut], rng, 0.3))
            seen = outlook(partial).state
            is_alike = (truth.round, truth.seat, len(truth.due)) == (seen.round, seen.seat, len(seen.due))
            is_in_a_turn = truth.seat != NOBODY and not truth.due
            if is_alike and (is_in_a_turn or not game.program.script.has_turns) and not truth.over:
                yield partial, truth


@pytest.mark.parametrize("name", SCRIPTED)
def test_whatever_is_unsure_can_be_told_as_the_table_has_it(name):
    game = game_for(SCRIPTED[name])
    cases = [*games_with_gaps(game, range(2))]
    assert cases
    for partial, truth in cases:
        tell_the_truth(partial, truth)
        state = outlook(clean(partial)).state
        assert in_the_open(game, state) == in_the_open(game, truth)


@pytest.mark.parametrize("rules", ADDED.values(), ids=ADDED)
def test_whatever_added_rules_leave_unsure_can_be_told(rules):
    game = game_for(rules)
    played = random_game(game, usual_players(game), Random(4), 40, 0.3)
    assert game.referee.unsure(outlook(played).state)
    for _ in range(30):
        for label, offer in [*counting(played).items()][:1]:
            tell(played, label, *(q.options[0].value if q.options else str(q.start) for q in offer.questions))
    assert (counting(played), game.referee.unsure(outlook(played).state), played.refusals) == ({}, (), [])


def test_a_turn_that_a_trigger_may_have_ended_is_offered():
    played = clean(told("outcasts", "1 Ada accuse target=Bo", "Ada Bo Cy"))
    assert headings(played) == ["Round 1: Ada", "Or go on. Round 1: Bo"]
    played = clean(told("outcasts", "1 Ada accuse target=Bo; Ada 'new hands'; Bo 'sit out'", "Ada Bo Cy"))
    assert headings(played) == ["Round 1: Bo"]
    assert tell(played, "Who is next", "Cy").text.endswith("Next is Cy.")
    assert headings(clean(played)) == ["Round 1: Cy"]


def test_the_water_can_be_told_after_an_unseen_flood():
    played = clean(told("high-water", "1 Ada pass; 1 Ada pass; 1 Ada flood roll=?"))
    assert [*counting(played)] == ["The table", "The water", "Who is next"]
    step = tell(played, "The water", "0", "0", "1", "0", "0", "0")
    assert step.text.endswith("0 on Harbour, 1 on Mill, 0 on Quarry, 0 on Dyke and 0 on Farm. Next is Bo.")
    tell(played, "The table", "0")
    assert (counting(played), played.steps[-1].scene.marks) == ({}, (("Mill", (Mark(0, NOBODY, "1"),)),))
    assert headings(clean(played)) == ["Round 1: Bo"]


def test_a_space_that_the_rules_know_otherwise_is_a_finding():
    finding = only_finding(told("high-water", "1 Ada pass; observe for_each=Mill water=2"))
    assert finding.message == "The table had the water of Mill at 2, but the rules give 0."
    assert clean(told("high-water", "adjust for_each=Mill water=2")).steps[-1].scene.marks == (
        ("Mill", (Mark(0, NOBODY, "2"),)),
    )


def test_a_number_that_is_told_on_the_board_is_not_raised_again_by_the_next_turn():
    game = own("gold += roll(6)", triggers=[{"when": "turn_start", "do": "gold += 1"}])
    played = told(game, "1 Ada go; 1 Bo go roll=1")
    tell(played, "Ada", "7")
    assert game.values(outlook(clean(played)).state, 0) == (0, 7)


def test_a_hand_can_be_told_and_stays_secret():
    script = "1 Ada accuse target=Bo; Bo observe for_each=Rogue hand=1"
    step = clean(told("outcasts", script, "Ada Bo Cy")).steps[-1]
    assert (step.text, step.open_text) == ("Bo's hand holds Rogue.", "Bo's hand holds 1 card.")


def test_who_is_out_can_be_told_and_may_end_the_game():
    game = own(actions=[{"name": "hit", "target": "others", "do": "if roll(2) == 1: eliminate(target)"}])
    played = told(game, "1 Ada hit target=Bo")
    tell(played, "Bo", "yes")
    assert clean(played).winner == "Ada"
    tell(played := told(game, "1 Ada hit target=Bo"), "Bo", "no")
    assert (clean(played).state.may_be_out, played.status) == (set(), "in progress")


def test_the_table_can_say_that_the_game_is_over():
    played = told("high-water", "1 Ada pass; 1 Ada pass; 1 Ada flood roll=?")
    tell(played, "Who is next", "end")
    assert (clean(played).status, headings(played)) == ("ended", [])


def test_the_last_round_ends_the_game_though_its_result_is_unsure():
    game = own("if roll(6) == 6: lose()", end_after_round=1, can_pass=False)
    played = clean(told(game, "1 Ada go roll=1; 1 Bo go"))
    assert (played.status, played.winners) == ("ended", [])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("observe for_each=Moon water=1", "There is no space 'Moon'."),
        ("observe water=1", "The row names no space."),
        ("observe for_each=Mill|Farm water=1", "'1' doesn't fit here. Write one number for each name"),
        ("observe for_each=Mill", "These have no numbers. Fill in water."),
        ("observe up_next=Zed", "'Zed' can't be next. Write Ada, Bo, flood or end."),
    ],
)
def test_a_telling_that_makes_no_sense_is_refused(row, message):
    (refusal,) = told("high-water", row).refusals
    assert refusal.message.startswith(message)


def test_the_loser_of_a_fight_with_unseen_damage_is_unsure_until_told():
    played = crystals("Ada move roll=5 to=F1; Ada fight target=Bo loser=Bo; Bo retreat to=F3")
    assert played.steps[-1].unsure == ((1, 0),)
    assert (tell(played, "Bo", "7").unsure, track(played, "health")) == ((), [10, 7])
    assert [finding.gap for finding in played.findings] == [True]


def test_an_unknown_tile_may_have_paid():
    played = crystals("Ada move roll=3")
    assert played.steps[-1].unsure == ((0, 1),)
    assert (tell(played, "Ada", "1", "B3").unsure, played.steps[-1].scene.tokens) == ((), ("B3", "F1"))
    assert counting(clean(played)) == {}
    assert crystals("Ada move roll=3 to=B2", seats="Ada, Bo").steps[-1].unsure == ()


def test_a_card_that_nobody_saw_may_have_healed():
    played = crystals("Ada adjust health=5; Ada play", starting_cards=1)
    assert played.steps[-1].unsure == ((0, 0),)


def test_a_racer_whose_throw_went_unseen_is_unsure_until_told():
    played = race("Ada throw", throw_to_start=0)
    assert (played.steps[-1].unsure, played.final["Ada"]) == (((0, 0),), None)
    assert (tell(played, "Ada", "2").unsure, played.final["Ada"]) == ((), 2)
