"""The browser's parts, mounted as Streamlit components."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages import web
from pages.web.views import View


def component_key(key: str) -> str:
    return key.replace("__", "_-")  # Streamlit keeps the double underscore for itself


def _mount(name: str, files: tuple[str, ...], view: View, key: str, **callbacks: Any) -> None:
    script = f"{web.joined(*files)}\nexport default asComponent(mount{name});"
    st.components.v2.component(f"playtrace_{name.lower()}", js=script, css=web.joined("style.css"))(
        data=view, key=component_key(key), **callbacks
    )


def recorder(view: View) -> None:
    _mount("Recorder", web.RECORDER, view, f"recorder-{view['session']}")


def player(view: View) -> None:
    _mount("Player", web.PLAYER, view, f"player-{view['session']}")


def picker(view: View, key: str, on_pick: Callable[[], None] = lambda: None) -> None:
    _mount("Picker", web.PICKER, {"tools": [], **view}, key, on_picked_change=on_pick)


def still(view: View) -> None:
    _mount("Still", web.STILL, view, f"still-{view['session']}")


def shell() -> None:
    _mount("Shell", web.SHELL, {}, "shell-script")
