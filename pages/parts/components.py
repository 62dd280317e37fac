"""The browser's parts, mounted as Streamlit components."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages import web
from pages.web.views import View


def component_key(key: str) -> str:
    return key.replace("__", "_-")  # Streamlit keeps the double underscore for itself


def _mount(name: str, module: str, view: View, key: str, **callbacks: Any) -> None:
    script = f"{web.script('shared/dom.js', module)}\nexport default asComponent(mount{name});"
    st.components.v2.component(f"playtrace_{name.lower()}", js=script, css=web.styles(*web.COMPONENT_STYLES))(
        data=view, key=component_key(key), **callbacks
    )


def recorder(view: View) -> None:
    _mount("Recorder", "recorder/embedded.js", view, f"recorder-{view['session']}")


def player(view: View) -> None:
    _mount("Player", "player/player.js", view, f"player-{view['session']}")


def seat(view: View) -> None:
    _mount("Seat", "seat/seat.js", view, f"seat-{view['session']}")


def picker(view: View, key: str, on_pick: Callable[[], None] = lambda: None) -> None:
    _mount("Picker", "editor/picker.js", {"tools": [], **view}, key, on_picked_change=on_pick)


def code(view: View, key: str, on_typing: Callable[[], None]) -> None:
    _mount("Code", "editor/code.js", view, key, on_typed_change=on_typing)


def still(view: View) -> None:
    _mount("Still", "recorder/still.js", view, f"still-{view['session']}")


def changes(view: View) -> None:
    _mount("Changes", "recorder/changes.js", view, f"changes-{view['session']}")


def shell(screens: int) -> None:
    _mount("Shell", "shell/shell.js", {"screens": screens}, "shell-script")
