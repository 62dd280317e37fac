"""The button that starts a game at once, for one person against the game's own bots."""

from engine.bots.playing import usual_players
from engine.rulesets import game_for
from logs.play.starting import one_person_and_bots, start_play
from pages.parts.address import database
from pages.parts.forms import Form
from schema.ruleset import Ruleset


def play_button(rules: Ruleset, place: str, players: int = 0, *, is_disabled: bool = False) -> None:
    """Offer to play these rules, if they have anything to play. `place` tells a page's buttons apart."""
    game, form = game_for(rules), Form(f"play-{place}")
    if game.bots and form.button("Play it", icon=":material/casino:", disabled=is_disabled):
        seats = one_person_and_bots(rules, players or usual_players(game))
        form.lead_to("play", session=start_play(database(), rules, seats))
