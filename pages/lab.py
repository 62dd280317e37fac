"""Lab: let bots play other rules before the table does."""

from pages.parts.address import choose_view
from pages.parts.game.chosen import page_title
from pages.parts.lab.examination import examine_a_version
from pages.parts.lab.experiments import find_a_cure, try_a_change
from pages.parts.lab.what_if import what_if

page_title("Lab")
view = choose_view(
    {"cure": "Find a cure", "change": "Try a change", "examine": "Examine", "what-if": "What if"}
)
{"cure": find_a_cure, "change": try_a_change, "examine": examine_a_version, "what-if": what_if}[view]()
