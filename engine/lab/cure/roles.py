"""Finds the pile that holds each player's role, in a ruleset that doesn't say which it is."""

from contextlib import suppress

from engine.bots.playing import finish, table_of, usual_players
from engine.contract.game import AnyGame
from engine.rulesets import changed, game_for
from schema.problems import Refused
from schema.ruleset import Ruleset

GAMES = 3


def with_roles(rules: Ruleset) -> Ruleset | None:
    """Return the rules if they have roles, else a variant that marks the pile which behaves so, or None."""
    piles = rules.settings().get("piles", [])
    if any(pile.get("role") for pile in piles):
        return rules
    for pile in piles:
        marked = [other | {"role": True} if other is pile else other for other in piles]
        with suppress(Refused):  # such as a pile of the table's
            variant = changed(rules, {"id": f"{rules.id}+role={pile['name']}", "piles": marked})
            if all(_gives_roles(game_for(variant), pile["name"], seed) for seed in range(GAMES)):
                why = f"The card in “{pile['name']}” is taken for each player's role"
                return variant.model_copy(update={"why": why})
    return None


def _gives_roles(game: AnyGame, pile: str, seed: int) -> bool:
    """Return whether every player ends a game with just the card that first came into the pile."""
    mix, bots = table_of(game, usual_players(game), seed, None, (), is_instant=True)
    roles = finish(game, bots, seed, mix, None).roles
    held = [cards.cards for cards in game.picture.scene(bots.state).piles if cards.label == pile]
    return all(roles) and held == [((role, 1),) for role in roles]
