"""All the English that the reader knows. A game's own words come from its names and its `synonyms`."""

import re

# A score pad's shorthand would take the number after this for a total, where English means a gain.
SCORED = re.compile(r"\bscore[ds] ", re.IGNORECASE)

ORDINALS = {
    word: number
    for number, word in enumerate(
        ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"), 1
    )
}

# These change nothing in what a clause says, so they are passed over.
EACH = {"both", "each", "apiece", "all"}
FILLERS = {*EACH, "again", "also", "finally", "immediately", "just", "meanwhile", "now", "only", "quickly"}
FILLERS |= {"still", "straight", "successfully", "simply", "therefore", "unfortunately", "directly"}

# The words of each kind, parted by commas. Verbs are inflected as a game's actions are.
VERBS = {
    "gain": "gain, earn, collect, acquire, obtain, receive, claim, capture, pick up, regain, recover, "
    "heal, add",
    "score": "score",
    "get": "get, got, take, grab",
    "lose": "lose, lost, drop",
    "total": "drop to, drop down to, fall to, fell to, go up to, go down to, go back up to, heal to, "
    "end with, end up with, end on, finish with, finish on",
    "win": "win, won, beat, defeat",
    "deal": "deal, dealt, did, do",
    "roll": "roll, throw",
    "out": "die",
    "manage": "decide to, choose to, continue to, manage to, end up",
    "try": "try, attempt, start",
    "hedge": "want, hope, plan, need, wish, think, thought, say, said, intend, threaten, consider, "
    "fail, forget, forgot, pretend, expect, refuse",
}
WORDS = {
    "has": "has, have, had, having",
    "total": "is at, was at, am at, are at, is on, was on, am on, is down to, was down to, is up to, "
    "was up to, is back to, is left with, was left with, down to, back to, up to, is reduced "
    "to, was reduced to, is knocked down to, was knocked down to, is back at, was back at",
    "gain": "is awarded, was awarded, were awarded",
    "lose": "is defeated, was defeated, is beaten, was beaten",
    "out": "is out, was out, is eliminated, was eliminated",
    "manage": "is able to, was able to, were able to",
    "joint": "and, after that, but, so, then, while, however, ;, ), resulting in, causing, allowing",
    "comma": "",
    "bracket": "(",
    "colon": ":",
    "who": "who",
    "leaving": "leaving, putting, bringing",
    "pronoun": "he, she, him",
    "they": "they",
    "odd": "player, players, we, us, everyone, everybody, others",  # nobody in particular
    "an": "a, an, another",
    "the": "the, his, her, their, my",
    "ordinal": ", ".join(ORDINALS),
    "to": "to",
    "onto": "on, onto, at, into, in, on top of",
    "by": "by",
    "with": "with, using",
    "against": "against, vs, versus",
    "way": "toward, towards, off, away, back, from, for, of, over, where she is, where he is, "
    "where they are, put, there, closer, around, near",
    "left": "left, remaining, in total",
    "more": "more, extra",
    "now": "this round, this turn",
    "sum": "total",
    "damage": "damage, dmg",
    "card": "card",
    "game": "game",
    "tile": "tile, tiles, space, spaces, square, squares, spot, step, steps",
    "respectively": "respectively",
    # From one of these on, a sentence no longer plainly tells what happened in this round.
    "hedge": "not, no, never, nobody, nearly, almost, about, would, could, should, might, may, must, will, "
    "can, cannot, unable, maybe, perhaps, probably, instead of, rather, without, or, than, per, every, "
    "twice, times, double, doubled, half, last, next, earlier, ago, previous, previously, before, until, "
    "so far, overall, altogether, between, together, yesterday, average, by the end, when, whenever",
    "reason": "because, since, as, hoping, knowing, in order, which",
    # One of these puts the whole sentence in doubt.
    "if": "if, unless, whether, suppose, example, usually, always, ?",
}
