"""Which game a version of the rules belongs to, by the name that people call it."""

import re

from engine.games import EXAMPLES, GAMES, STARTER_RULESET
from engine.rulesets import Catalog, bundled, lineage
from schema.ruleset import Ruleset

_SMALL_WORDS = ("a", "and", "in", "of", "on", "the", "to")


def game_title(rules: Ruleset, catalog: Catalog) -> str:
    """Return the title of the first version in a ruleset's line, unless one on the way has its own."""
    if GAMES[rules.game].is_one_game:
        return GAMES[rules.game].title
    line = lineage(rules, catalog)
    for version, base in zip(line, [*line[1:], None], strict=True):
        if title := getattr(version, "title", ""):
            return str(title)
        if base is None or _only_began_from(version, base):
            break
    return title_from(version.id)


def is_a_starting_point(rules: Ruleset) -> bool:
    """Tell whether a ruleset is the blank pad or an example, as bundled."""
    return rules.id in (STARTER_RULESET, *EXAMPLES) and bundled()[rules.id] == rules


def _only_began_from(version: Ruleset, base: Ruleset) -> bool:
    """Tell whether a version merely began from a starting point, and has not kept its name."""
    return is_a_starting_point(base) and not version.id.casefold().startswith(base.id)


def title_from(rules_id: str) -> str:
    """Make a title of an id: `swords-and-agiels-1` is Swords and Agiels."""
    stem = re.sub(r"(?i)[-_ ]v?[0-9]{1,3}$", "", rules_id.partition("+")[0]) or rules_id
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", stem):
        return stem
    words = stem.split("-")
    return " ".join(
        word if at and word in _SMALL_WORDS else word.capitalize() for at, word in enumerate(words)
    )
