"""Plays a game by picking among whatever the recorder is offered."""

from engine.contract.offers import ruled_out
from engine.replay import Replay
from engine.replay.prompts import grown, outlook
from engine.replay.step import Logged
from schema.row import Row


def answer(offer, rng, unseen):
    """Legal answers to an offer's questions. Each die, tile or card is missed with the chance `unseen`."""
    answers = []
    for question in offer.questions:
        dice = [
            int(given or 6)
            for asked, given in zip(offer.questions, answers, strict=False)
            if asked.kind == "die"
        ]
        reach = sum(dice) if dice else 99
        options = [
            o.value for o in question.options if o.steps <= reach and (not o.after or o.after == answers[-1])
        ]
        cells = {asked.cell: given or "" for asked, given in zip(offer.questions, answers, strict=False)}
        options = [o.value for o in question.options if o.value in options and not ruled_out(o.unless, cells)]
        if question.kind == "number":
            answers.append(str(question.start))
        elif question.optional and (ruled_out(question.unless, cells) or rng.random() < 0.5):
            answers.append(None)
        elif (
            question.unseen
            and not offer.instead
            and question.cell != "damage"
            and (rng.random() < unseen or not options)
        ):
            answers.append("")
        else:
            known = [o.value for o in question.options if o.value in options and not o.label]
            answers.append(rng.choice(known if known and not unseen else options))
    return offer.answered(answers)


def grown_answer(game, prompt, offer, rng, unseen):
    """For an offer whose questions follow from the answers."""
    answers = []
    while len((offer := grown(game, prompt, offer, answers)).questions) > len(answers):
        question = offer.questions[-1]
        values = [option.value for option in question.options for _ in range(option.weight)]
        if rng.random() < unseen:
            answers.append("")
        elif question.kind == "number":
            answers.append(str(question.start))
        elif question.kind == "some":
            answers.append("+".join(rng.sample(values, rng.randint(*question.sizes))) or "-")
        else:
            answers.append(rng.choice(values) if values else str(rng.randint(1, question.sides)))
    return offer.answered(answers)


def random_game(game, players, rng, steps, unseen=0.0, each_step=lambda replay: None):
    places = [*game.seat_places, *[None] * players]
    replay = Replay.of_rows(
        game,
        [
            Row(player=f"P{seat + 1}", action="seat", cells={"to": places[seat]} if places[seat] else {})
            for seat in range(players)
        ],
        scenes=True,
    )
    for _ in range(steps):
        state, prompts, _ = outlook(replay)
        if not prompts:
            break
        # Dice for a crystal may have to be rolled again, so they are not sure to be legal.
        offers = [
            o
            for prompt in prompts
            for o in prompt.offers
            if o.id != "crystal-dice" and (unseen or not (o.hidden or o.is_gap))
        ]
        offer = rng.choice(offers)
        if offer.grows:
            prompt = next(prompt for prompt in prompts if any(offer is other for other in prompt.offers))
            replay.add(Logged(grown_answer(game, prompt, offer, rng, unseen)))
            each_step(replay)
            continue
        row = answer(offer, rng, unseen)
        others = [place for seat, place in enumerate(game.picture.scene(state).tokens) if seat != state.seat]
        for _ in range(8):  # uniform moves would hardly ever meet anybody
            row = (
                row
                if row.cells.get("to") in [*filter(None, others), *game.picture.scene(state).items]
                else answer(offer, rng, unseen)
            )
        replay.add(Logged(row))
        each_step(replay)
    return replay
