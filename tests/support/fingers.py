"""A recorder's fingers on the tap board."""

from playwright.sync_api import expect

from scripts.browser import settle

PAUSE_MS = 420  # what a person needs between two taps on one spot
BOTS_MS = 240_000  # the longest wait for bots, which yield to everything else on a busy machine


def middle_of(locator):
    return _middle(locator.bounding_box())


def _middle(area):
    return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2


class Fingers:
    def __init__(self, page):
        self.page, self.taps, self._last = page, 0, None
        self.root = page.locator(".playtrace[data-seq]")
        expect(self.root).to_be_visible()

    def tap(self, control):
        kind, _, place = control.partition(":")
        target = self.page.locator(
            f'[data-place="{place}"]' if kind == "place" else f'[data-control="{control}"]'
        )
        area, screen = target.bounding_box(), self.page.viewport_size
        assert area["x"] + area["width"] <= screen["width"], f"{control} needs scrolling"
        assert area["y"] + area["height"] <= screen["height"], f"{control} needs scrolling"
        spot = _middle(area)
        if self._last and (
            control == self._last[0] or max(abs(a - b) for a, b in zip(spot, self._last[1], strict=True)) < 14
        ):
            self.page.wait_for_timeout(PAUSE_MS)
        self.page.mouse.click(*spot)
        self.taps, self._last = self.taps + 1, (control, spot)

    def enter(self, *controls):
        """Tap, and wait until the entry is shown as saved."""
        seq = int(self.root.get_attribute("data-seq"))
        for control in controls:
            self.tap(control)
        expect(self.root).to_have_attribute("data-seq", str(seq + 1))

    def copy(self, row):
        """Enter a row of Crystals as the table played it, and give the taps that it took."""
        before, cells = self.taps, row.cells
        controls = self.page.locator("[data-control]").evaluate_all(
            "nodes => nodes.map(node => node.dataset.control)"
        )
        whose = (
            "offer"
            if row.player and row.player in self.page.locator(".recorder h3").inner_text()
            else "still"
        )

        def named(cell, value):
            return next(
                control
                for control in controls
                if control.startswith(f"{cell}-") and control.endswith(f":{value}")
            )

        if row.action == "fight":
            asked = [cell for cell in ("card", "target_card", "roll", "target_roll") if cell in cells]
            kings = [cells.get(cell) == "K" for cell in ("card", "target_card")]
            excused = {(True, False): "target_roll", (False, True): "roll"}.get(tuple(kings))
            self.enter(*(named(cell, cells[cell]) for cell in asked if cell != excused))
        elif row.action == "stay":
            self.enter("offer:win" if "offer:win" in controls else "offer:stay")
        elif row.action in ("heal", "buy", "play") and "target" not in cells:
            self.enter(f"{whose}:{row.action}", *(f"card-0:{card}" for card in [cells.get("card")] if card))
        elif row.action == "play":
            self.enter(f"{whose}:shift-7", f"place:{cells['target']}", f"place:{cells['to']}")
        else:
            dice = [
                f"roll-{index}:{face}" for index, face in enumerate(cells.get("roll", "").split("+")) if face
            ]
            self.enter(*dice, f"place:{cells['to']}")
        return self.taps - before


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def box(page, label, role="textbox"):
    return page.get_by_role(role, name=label, exact=True)


def fill(page, label, text, role="textbox"):
    box(page, label, role).fill(text)
    page.keyboard.press("Tab")
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("combobox", name=label).first.fill(option)
    page.get_by_role("option", name=option).first.click()


def fits_the_screen(page):
    return page.evaluate(
        "[document.documentElement, document.querySelector('[data-testid=stMain]')].every(e => "
        "e.scrollWidth <= innerWidth)"
    )
