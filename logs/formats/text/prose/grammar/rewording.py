"""A sentence's tags put more plainly, by the patterns of rewordings.toml."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

_FILE = tomllib.loads(Path(__file__).with_name("rewordings.toml").read_text(encoding="utf-8"))
_ALL_BUT = re.compile(r"@all (?:except|but) ((?:@\d+ (?:and )?)+)")
_STANDINGS = re.compile(
    r"(T:\d+) (?:\w+ ){0,3}?(?::|V:be:\w+|-) "
    r"((?:(?:@\d+ (?:[:=] |at |on )?)?#\d+ ?(?:, and |[,;/] |and |$)){2,})"
)


class Rewordings:
    def __init__(self, of_the_game: Mapping[str, str]) -> None:
        """`of_the_game` has the tags of its tracks and stations."""

        def spelt_out(text: str) -> str:
            return re.sub(r"<([a-z_]+)>", lambda match: (_FILE["names"] | of_the_game)[match[1]], text)

        # One that ends in a space has left the next tag to a lookahead.
        self.patterns = {
            example: (re.compile(rf"(?<!\S)(?:{spelt_out(pattern)})(?:(?<= )|(?!\S))"), spelt_out(plainly))
            for example, (pattern, plainly) in _FILE["rewordings"].items()
        }

    def applied_to(self, tags: list[str], players: int) -> list[str]:
        text = _ALL_BUT.sub(lambda m: f"@all-but:{','.join(re.findall('[0-9]+', m[1]))} ", " ".join(tags))
        text = _STANDINGS.sub(lambda match: _one_by_one(match, players), text)
        for pattern, plainly in self.patterns.values():
            text = pattern.sub(plainly, text) if pattern.search(text) else text
        return text.split()


def _one_by_one(standings: re.Match[str], players: int) -> str:
    """Of "Health: Ada 6, Bo 10", and "Health is now 6 and 10"."""
    seats, values = re.findall(r"@\d+", standings[2]), re.findall(r"#\d+", standings[2])
    seats = seats or [f"@{seat}" for seat in range(players)]
    if len(seats) != len(values):
        return standings[0]
    return "".join(f"{s} V:have:present {v} {standings[1]} ; " for s, v in zip(seats, values, strict=True))
