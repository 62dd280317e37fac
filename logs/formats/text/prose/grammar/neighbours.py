"""Tags whose meaning their neighbours settle."""

import re
from collections.abc import Sequence

from logs.formats.text.prose.grammar import english
from logs.formats.text.prose.grammar.english import number_in

_UNKNOWN_VERB = re.compile(
    r"((?:@\d+|@s?he|and|,) (?:each )?)([a-z]{2,}(?:ed|ing|s))(?: up)?(?= (?:[@#%]|T:))"
    r"|((?:^|(?<=[,;] )|(?<=and )|(?<=but ))(?:@\d+|@s?he) (?:each )?)([a-z]{2,}(?:ed|s))"
    r"(?= (?:to|on|off|back|up|down) )"
)
_HEADINGS = {*english.WORDS, *english.HELPERS, "plus", "minus", "across", "during", "regarding", "including"}
_OWNED = (
    "way",
    "count",
    "position",
    "card",
    "measure",
    "last",
    "left",
    "tile",
    "luck",
    "V:roll:base",
    "V:move:base",
    "V:fight:base",
)
_ARTICLES = ("a", "an", "the", "another", "some")


def in_its_place(tag: str, words: Sequence[str], at: int, before: Sequence[str]) -> list[str]:
    """For the words whose meaning their neighbours settle."""
    word, last = words[at], before[-1] if before else ""
    follows = words[at + 1] if at + 1 < len(words) else ""
    if word == "gone" and words[at - 1] in ("'s", "is") and follows in ("", ",", "and"):
        return ["out"]
    if word == "may" and follows in ("take", "collect", "claim", "keep", "also", "now"):
        return ["does"]
    if word in ("turn", "turns") and (last in ("and", "to") or last[1:].isdigit()) and last[0] in "@at":
        return ["turned"] if follows not in ("", ",", "and") else [tag]
    if (
        word in ("works", "worked", "work")
        and last in ("it", "wishes", "not", "which", "that")
        and follows != "out"
    ):
        return ["V:win:past"]
    if word == "once" and follows in ("he", "she", "they", "i", "player"):
        return ["will"]
    if word == "all" and not tag and last.startswith("V:heal"):  # "all the way"
        return ["full"]
    if word == "own" and last in ("@his", "@her", "@their", "'s"):
        return []
    if word == "the" and tag == "@they" and words[at + 2 : at + 3] not in ([], ["of"], ["at"], ["on"]):
        return ["the_two"]
    if word in ("do", "does", "did", "doing") and number_in(follows) is not None:
        return ["V:deal:past"]
    if word == "left" and (last[:1] == "#" or (last[:2] == "T:" and before[-2:-1] != ["the"])):
        return ["left"]
    if word == "left" and follows in ("with", "at", "on") and (follows != "on" or last.startswith("V:be:")):
        return ["V:have:past"]
    if word == "damage" or (word == "hits" and last[:1] != "#" and follows != "back"):
        return ["damage" if word == "damage" else "V:deal:present"]
    if word in ("moves", "steps") and tag == "measure" and last[:1] != "#":
        return ["V:move:present"]
    if word == "die" and last in ("the", "a", "one", "#1", "@his", "@her", "damage"):
        return ["dice"]
    if word == "draw" and last == "a":
        return ["V:tie:base"]
    if word == "down" and follows in ("to", "at") and not last.startswith("V:"):
        return ["down"] if last[:1] in "@#T" and last not in ("@he", "@she", "@they") else ["V:drop:past"]
    if word == "no" and follows.startswith(("health", "hp", "life", "more")) and last.startswith("V:have"):
        return ["#0"]
    if word in ("successful", "victorious", "unsuccessful"):
        return ["V:lose:gerund" if word[0] == "u" or last == "not" else "V:win:gerund"]
    if word in ("fails", "failed") and follows != "to":
        return ["V:lose:past"]
    if word == "one" and last in ("on", "to") and follows in ("", ",", "and", "of", "too"):
        return ["one"] if last == "on" else [tag]
    is_a_thing = words[at - 1] in ("onto", "next", "other", "the", "that", "this", "last") or last == "free"
    if word == "one" and (is_a_thing or [*words[at - 2 : at]] in (["to", "another"], ["on", "another"])):
        return ["one"]
    if word in ("target", "find", "show") and last[:1] != "@" and last not in ("to", "and", "each"):
        return [word]
    if word in ("turn", "round") and (number := number_in(follows)) and last in ("on", "in", "during"):
        return [tag, f"R:{number}"]
    return [tag] if tag else []


def with_unknown_verbs(tags: list[str]) -> list[str]:
    """A word that stands where a verb would, and has an object, is one. That object says what it means."""
    text = " ".join(
        tag for tag in tags if not (tag.endswith("ly") and tag.isalpha() and tag not in _HEADINGS)
    )
    return _UNKNOWN_VERB.sub(
        lambda m: m[0] if (m[2] or m[4]) in _HEADINGS else f"{m[1] or m[3]}V:other:past", text
    ).split()


def tidied(tags: list[str]) -> list[str]:
    """Articles go, and so do numbers that count turns or steps."""
    kept: list[str] = []
    for tag, following in zip(tags, [*tags[1:], ""], strict=False):
        last = kept[-1] if kept else ""
        if tag == "the_two":
            kept.append("#2" if following in ("damage", "card", "for") or following[:2] == "T:" else "@they")
        elif tag == "measure" and last[:1] in ("#", "%"):
            kept[-1] = tag
        elif tag[:1] == "#" and (last == "measure" or last[:2] == "R:"):
            continue
        elif tag in ("a", "an", "another") and following[:2] == "T:":
            kept.append("#1")
        elif tag in _ARTICLES:
            kept += ["the"] * following.startswith(
                ("V:fight", "V:roll:base", "V:move", "V:win", "V:heal", "V:beat")
            )
        elif tag == "@her" and following[:2] == "T:" and last in ("", ",", "and", "so"):  # "her health is 8"
            kept.append("@she")
        elif tag == "@her":
            is_an_owner = following[:1] in ("T", "C", "%") or following in _OWNED
            is_an_owner |= following[:1] == "#" and not last.startswith(
                ("V:beat", "V:deal", "V:cost", "give")
            )
            kept += [tag, *["'s"] * is_an_owner]
        elif tag in ("@his", "@their"):
            kept += [tag, "'s"]
        elif not (tag == last and tag[:2] in ("T:", "S:")):
            kept.append(tag)
    return kept
