"""The sentences that tell of a row, and the rows that each may stand for. The replay then decides."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

from engine.actions import NOTE_TAGS
from engine.game import AnyGame
from engine.language.answers import JOINERS
from engine.replay import Replay
from engine.rulesets import to_toml
from engine.words import to_number
from logs.formats.text.vocabulary import vocabulary_of
from schema.ruleset import Ruleset

Fields = dict[str, Any]
Said = dict[str, str]

LONGEST_STEP = 20_000
_PARTS = {
    "<to>": r"(?P<to>[^.]{1,40}?)",
    "<card>": r"an? (?P<card>[^,.]{1,80}?)",
    "<tracks>": r"(?P<tracks>(?:[^.]|\.(?=[0-9])){1,4000})",
    "<inputs>": r"(?P<inputs>(?:[ ,].{0,2000}?)??)",
}
_COMMON = (
    ("feedback", "^<player> gives feedback"),
    (
        "seat",
        r"^(?P<player>.{1,80}) takes seat [0-9]+"
        r"(?:, on (?P<to>.{1,80}?))?(?:, for (?P<team>.{1,200}))?(?=\.$)",
    ),
    ("join", r"(?P<player>[^.]{1,80}) (?:joins|comes back)"),
    ("leave", "<player> leaves"),
    ("observe", r"^(?:<player>|The table) has <tracks>"),
    ("observe", r"^<player> is on (?P<place>.{1,80}?)"),
    ("observe", "^Nothing is written down for <player>"),
    ("adjust", "By a house rule, (?:<player>|the table) has <tracks>"),
    ("final", "(?:<player>|The table) finishes with <tracks>"),
    ("note", f"^(?:A note|(?P<tag>{'|'.join(NOTE_TAGS.values())}))"),
    ("late", "The recorder marks round (?P<round>[0-9]{1,4}) as the start of the late game"),
    (
        "rating",
        r"<player> (?:comments|rates (?:the fun (?P<fun>.) of 5)?"
        r"(?: and )?(?:the late game (?P<late_fun>.) of 5)?)",
    ),
    ("switch", r"From here the rules are (?P<rules>.{1,400}?)"),
    ("end", "The session ends(?: unfinished)?"),
    ("end", "(?:.{1,1000} and )?<player> wins? by the table's verdict"),
    ("end", "^(?:The game ends in a (?P<value>draw)|<player> shares in that)"),
    ("end", "^Everybody has (?P<value>lost)"),
)
_BY_GAME = {
    "crystals": (
        ("crystal", "A crystal is placed on <to>"),
        ("move", "<player> (?:rolls (?P<roll>[^.]{1,40}?) and )?moves to <to>"),
        ("stay", "<player> stays(?: on <to>)?"),
        ("fight", "<player> (?:attacks <target>(?: on <to>)?|rolls again)(?: and plays <card>)?"),
        ("retreat", "<player> retreats to <to>"),
        ("buy", "<player> buys a card(?:: <card>)?"),
        ("heal", "<player> spends [0-9]+ beads?"),
        ("play", "<player> plays <card>(?:, which is blank| to move with two dice)?"),
        ("suppose", "Suppose that <player> is on <to>"),
    ),
    "race": (
        ("throw", "<player> throws(?: (?P<roll>[0-9])|, unseen)[^.]{0,80}"),
        (
            "draw",
            "<player> draws (?:a card, unseen|(?P<card>.{1,200}?)(?:: .{1,200}?)??"
            r"(?P<inputs>(?:,| on) .{0,999}?)??)",
        ),
    ),
    "pad": (
        ("score", "<player> has <tracks>"),
        ("add", r"<player> scores (?P<value>\S{1,30}) and has <tracks>"),
    ),
}
_WORDED = {
    "some $ tile": "$",
    "some healing station": "heal",
    "an unrecorded tile": "",
    "unseen card": "?",
    "Ace": "A",
    "Jack": "J",
    "Queen": "Q",
    "King": "K",
}
_TAGS = {words: tag for tag, words in NOTE_TAGS.items()}
_VERBS = {"rolls": "roll", "draws": "drawn", "chooses": "choice"}
_FEEDBACK = re.compile(r".{1,80}? gives feedback\.(?= “)")
_UNSEEN = re.compile(r"(an|[0-9]{1,3}) unseen \w+")


class Sayings:
    def __init__(self, rules_called: Callable[[str], Ruleset | None]) -> None:
        self.rules_called, self.defender = rules_called, ""
        self._for: tuple[AnyGame, int] | None = None
        self._patterns: list[tuple[str, Said, re.Pattern[str]]] = []

    def rows_for(self, replay: Replay, text: str) -> Iterator[tuple[str, Fields]]:
        """Each with its sentence, and the plainest first."""
        game, text = replay.game, text[:LONGEST_STEP]
        if self._for != (game, len(replay.players)):
            self._for, self._patterns = (game, len(replay.players)), [*_patterns(game, replay.players)]
        spaced = {" ".join(name.split()): name for name in replay.players}
        disputed = _disputed(game, text)
        if "feedback" not in game.actions and (opening := _FEEDBACK.match(text)):
            text, disputed = opening[0], {}  # the question may read like any other row
        for action, fixed, pattern in self._patterns:
            if not (match := pattern.search(text)):
                continue
            said = fixed | {name: words for name, words in match.groupdict().items() if words}
            player, tracks = said.pop("player", None), _tracks_in(game, said.pop("tracks", ""))
            if tracks is None:
                continue
            for cells in self._variants(replay, action, said, text[match.end() :], is_fixed=bool(fixed)):
                filled = {cell: words for cell, words in cells.items() if words}
                fields = {"player": spaced.get(player or "", player), "action": action, "cells": filled}
                yield match[0], fields | {"tracks": tracks | disputed}

    def _variants(
        self, replay: Replay, action: str, said: Said, rest: str, *, is_fixed: bool
    ) -> Iterator[Said]:
        game, names = replay.game, replay.players
        if "inputs" in said:
            said |= _inputs_in(said.pop("inputs"), replay, game.all_actions[action].cells)
        elif game.key == "crystals" and not is_fixed:
            said = {
                cell: _WORDED.get(words, words).replace("an unseen die", "?") for cell, words in said.items()
            }
        if action not in game.actions:
            said.pop("round", None)
            tag, rules = said.pop("tag", ""), self.rules_called(said.pop("rules", ""))
            said |= {"value": _TAGS[tag]} if tag else {}
            yield said | ({"value": to_toml(rules)} if rules else {})
            yield from [said | {"value": value} for value in ("draw", "lost")] * (
                action == "end" and not said
            )
        elif game.key == "race" and action == "draw":
            yield from (said | {"target": name} for name in names if name in rest and "swap" in rest.lower())
            yield said
            yield from (said | {"target": name} for name in names)
        elif game.key != "crystals":
            yield said
        elif action == "stay":
            yield from ({"to": tile} for tile in ("", said.get("to", ""), "$", "heal"))
        elif action == "fight":
            self.defender = said.setdefault("target", self.defender)
            yield from _fights(said, rest, names)
        else:
            shift = (
                re.search(r"The crystal on ([^.]{1,40}) moves to ([^.]{1,40})\.", rest)
                if action == "play"
                else None
            )
            yield said | ({"target": shift[1], "to": _WORDED.get(shift[2], shift[2])} if shift else {})


def _patterns(game: AnyGame, players: list[str]) -> Iterator[tuple[str, Said, re.Pattern[str]]]:
    names = (
        "|".join(re.escape(" ".join(name.split())) for name in sorted(players, key=len, reverse=True)) or "$^"
    )
    parts = _PARTS | {f"<{cell}>": f"(?P<{cell}>{names})" for cell in ("player", "target")}
    written = _BY_GAME.get(game.key if game.keeps_turns else "pad", ())
    common = [(name, pattern) for name, pattern in _COMMON if name not in game.actions]
    fixed_ones: list[tuple[str, Said, str]] = [(name, {}, pattern) for name, pattern in (*written, *common)]
    for action, fixed, pattern in (*_of_scripts(game, {name for name, _ in written}), *fixed_ones):
        whole = re.sub(r"(?<!\?P)<[a-z]+>", lambda part: parts.get(part[0], part[0]), pattern)
        yield action, fixed, re.compile(rf"(?:^|(?<=[.!?] )){whole}(?=\.(?: |$))")


def _of_scripts(game: AnyGame, known: set[str]) -> Iterator[tuple[str, Said, str]]:
    """The rows of a designer's actions, cards and triggers."""
    terms = r"(?: \((?:pay|gain) [^)]{1,400}\))?<inputs>"
    for name, action in sorted(game.actions.items(), key=lambda pair: -len(pair[0])):
        if action.trigger:
            yield name, {}, f"{re.escape(action.label.replace('_', ' '))}(?:, for <player>)?<inputs>"
        elif action.by_program and name not in known:
            yield name, {}, "Suppose that what is unsure is as it stands, with unseen cards dealt to fit"
        elif name not in known:
            yield name, {}, f"<player>: {re.escape(name)}{terms}"
        if (
            "card" in action.cells
            and name.casefold() in ("play", "battle card")
            and (cards := vocabulary_of(game).cards.names)
        ):
            listed = "|".join(
                map(re.escape, sorted([*cards, "Ace", "Jack", "Queen", "King"], key=len, reverse=True))
            )
            yield (
                name,
                {},
                f"<player> plays (?:a card(?: that nobody saw)?|(?:an? )?(?P<card>{listed}){terms})",
            )


def _inputs_in(text: str, replay: Replay, cells: Iterable[str]) -> Said:
    words = vocabulary_of(replay.game)
    known = {*replay.players, *words.cards.names, *words.places.names}
    target, *rest = re.split(f", ({'|'.join(_VERBS)}) ", text.removesuffix(", which has no effect"))
    found: dict[str, list[str]] = {}
    for verb, listed in zip(rest[::2], rest[1::2], strict=True):
        found.setdefault(_VERBS[verb], []).extend(_items(listed, known))
    said = {cell: JOINERS[cell].join(items) for cell, items in found.items() if set(items) != {"?"}}
    if "card" in cells and target.startswith(" with "):
        said["card"], _, target = target.removeprefix(" with ").partition(" on ")
    target = target.strip() if target.strip() in known else target.strip().removeprefix("on ")
    return said | {"target": "" if _UNSEEN.fullmatch(target) else target}


def _items(listed: str, known: set[str]) -> Iterator[str]:
    pieces = re.split("(, | and )", listed)
    while pieces:
        taken = next((n for n in (5, 3) if len(pieces) >= n and "".join(pieces[:n]) in known), 1)
        item, pieces = "".join(pieces[:taken]), pieces[taken + 1 :]
        if unseen := _UNSEEN.fullmatch(item):
            yield from "?" * int(unseen[1].replace("an", "1"))
        else:
            yield "-" if item == "nothing" else "?" if item.endswith("...") else item


def _fights(said: Said, rest: str, names: list[str]) -> Iterator[Said]:
    """The sentence has the dice with their bonuses, so the faces are searched for near those."""
    tile, anybody = said.pop("to", ""), "|".join(map(re.escape, names))
    for name, card in re.findall(rf"\. ({anybody}) plays an? (.{{1,80}}?)(?=[.,] |\.$| on )", rest):
        said["target_card" if name == said["target"] else "card"] = _WORDED.get(card, card)
    loss = re.search(rf"[.:] ({anybody}) loses(?: ([0-9]+) and is at ([0-9]+))?\.", rest)
    outcomes: list[Said] = (
        [{"loser": loss[1], "damage": loss[2]}, {"loser": loss[1], "loser_health": loss[3]}] if loss else []
    )
    dice: list[Said] = [{}]
    if totals := re.search(r"\. (-?[0-9]{1,4}) against (-?[0-9]{1,4}):", rest):
        pairs = sorted(
            product(range(1, 7), repeat=2),
            key=lambda p: abs(p[0] - int(totals[1])) + abs(p[1] - int(totals[2])),
        )
        dice = [{"roll": str(mine), "target_roll": str(theirs)} for mine, theirs in pairs]
    elif loss and loss[2] and "K" in said.values():
        dice += [{cell: face} for cell in ("roll", "target_roll") for face in "123456"]
    outcomes = [*outcomes, {}] if dice == [{}] and not loss else [{}] * (dice != [{}]) + outcomes
    for faces, outcome, to in product(dice, outcomes, dict.fromkeys(["", tile])):
        if faces or outcome or not loss:
            yield said | faces | outcome | {"to": to}


def _labels(game: AnyGame) -> dict[str, str]:
    tracks = (*game.tracks, *game.table_tracks)
    return {name: track.key for track in tracks for name in (track.label.lower(), track.key)}


def _tracks_in(game: AnyGame, text: str) -> dict[str, Any] | None:
    """As `health 8, beads 2` or as `12 points and 3 gold`. None if it is neither."""
    labels, found = _labels(game), {}
    parting = r"(?:, | and )(?=-?[0-9])" if re.match(r"-?[0-9]", text) else "(?<=[0-9]), "
    for part in filter(None, re.split(parting, text)):
        (first, _, after), (before, _, last) = part.partition(" "), part.rpartition(" ")
        name, number = (after, to_number(first)) if after in labels else (before, to_number(last))
        if name not in labels or number is None:
            return None
        found[labels[name]] = number
    return found


def _disputed(game: AnyGame, text: str) -> dict[str, Any]:
    found = {}
    for label, key in _labels(game).items() if "The table has " in text else ():
        pattern = rf"The table has (?:the|[^.]{{1,80}}'s) {re.escape(label)} at (\S{{1,30}})\.(?: |$)"
        if (match := re.search(pattern, text)) and (number := to_number(match[1])) is not None:
            found[key] = number
    return found
