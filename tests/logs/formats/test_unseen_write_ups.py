"""The score on model-written write-ups that the reader was never tuned to. Don't tune to them."""

import tomllib
from collections import Counter
from pathlib import Path

from logs.formats.notes.write_ups import WriteUp
from tests.support.write_ups import read_all, track_by_round

UNSEEN = Path(__file__).parents[2] / "support" / "prose" / "unseen.toml"
TRACKS = ("health", "crystals")


def score_of(case):
    """A wrong number carries a mark only if a sentence is marked in the round in which it went wrong."""
    score = Counter(rounds=len(case["health"]))
    found = read_all(case["text"], case["rules"], players=tuple(case["players"]))[0]
    if not isinstance(found, WriteUp) or found.refusals:
        return score
    told = [sentence for sentence in found.sentences if sentence.round]
    marked = {sentence.round for sentence in told if sentence.doubts}
    score.update(drafts=1, sentences=len(told), marked=sum(bool(sentence.doubts) for sentence in told))
    drafted, wrong_since = {track: track_by_round(found.replay, track) for track in TRACKS}, {}
    for at in range(min(len(drafted["health"]), len(case["health"]))):
        for track in TRACKS:
            for seat, (number, label) in enumerate(zip(drafted[track][at], case[track][at], strict=True)):
                if number == label:
                    wrong_since.pop((track, seat), None)
                else:
                    since = wrong_since.setdefault((track, seat), at + 1)
                    score.update(wrong=1, unmarked=since not in marked)
                score.update(numbers=1)
        score.update(right=not wrong_since)
    return score


def test_hardly_a_number_is_wrong_with_no_mark():
    cases = tomllib.loads(UNSEEN.read_text(encoding="utf-8"))["write_up"]
    score = sum(map(score_of, cases), Counter())
    print(f"{len(cases)} write-ups:", *(f"{name} {number}," for name, number in score.items()))
    assert score["unmarked"] < score["numbers"] / 100
    assert score["right"] > score["rounds"] / 5
