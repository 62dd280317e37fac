"""A game in progress on the host's device, which may be shared by several seats."""

from functools import lru_cache

import segno

from engine.contract.state import NOBODY
from logs.play.table import Table
from pages.web.seat_view import scene_for, seat_view
from pages.web.views import View


def seats_here(table: Table) -> list[int]:
    """Return the seats of the people at this device, also while a bot stands in for them."""
    bots = table.snapshot.replay.bots
    return [
        seat
        for seat, holder in enumerate(table.holders)
        if not holder.key and not (holder.bot and table.names[seat] in bots)
    ]


def host_view(table: Table, shown: int, site: str, *, hides_hands: bool) -> View:
    """Return the view of the seat that is asked, or of the one that was `shown` while hands must be hidden.

    Seats' links begin with `site`, and there are none if it is blank.
    """
    here, dealer = seats_here(table), table.dealer
    asked = [seat for seat in table.asked if seat in here and not table.holders[seat].bot]
    is_shared = len(here) > 1 and _has_secrets(table, here)
    if is_shared and hides_hands:
        seat = shown if shown in here else NOBODY
    else:
        seat = next(iter(asked), shown if shown in here else next(iter(here), NOBODY))
    links = [
        f"{site}/seat/{table.id}/{holder.key}" if site and holder.key else "" for holder in table.holders
    ]
    return seat_view(table, seat) | {
        "trouble": str(dealer.trouble or ""),
        "host": {
            "pass_to": asked[0] if asked and seat not in asked else NOBODY,
            "is_shared": is_shared,
            "has_links": bool(site),
            "links": [(link, _qr_code(link) if link else "") for link in links],
            "is_quick": table.play.is_quick,
            "has_changed_rules": bool(table.snapshot.replay.changes),
            "rewinds": table.play.rewinds,
            "can_take_back": not table.snapshot.replay.ended
            and any(each.by_person for each in dealer.answers),
        },
    }


def _has_secrets(table: Table, seats: list[int]) -> bool:
    """Tell whether any of these seats has something on its screen that an onlooker has not."""
    dealer = table.dealer
    if any(each.is_secret or each.ask.is_together for seat, each in dealer.waiting.items() if seat in seats):
        return True
    if any(
        ask.seen_by is not None and len(ask.seen_by) < len(table.names)
        for trail in dealer.draws.values()
        for ask, _ in trail
    ):
        return True  # the news names those cards
    if any(shown[seat] for shown in dealer.shown.values() for seat in seats):
        return True
    state = next((each.state for each in dealer.waiting.values()), dealer.start)
    return any(scene_for(table, seat, state) != scene_for(table, NOBODY, state) for seat in seats)


@lru_cache(maxsize=64)
def _qr_code(link: str) -> str:
    return segno.make(link).png_data_uri(scale=5)
