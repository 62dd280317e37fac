"""The stored result that the Lab shows is always in the address, so that a link shows the same later."""

from collections.abc import Mapping

import streamlit as st

from pages.parts.address import in_address, keep_in_address


def choose_result(
    labels: Mapping[str, str], usual: str, *, is_busy: bool, about: Mapping[str, object]
) -> str | None:
    """Return the result's id in the address, or else the usual one, or None while the bots work on it.

    `about` is what else the address needs for the page to come back as it is.
    """
    chosen = st.query_params.get("run")
    if chosen is not None and chosen not in labels:
        if not is_busy and chosen != st.session_state.get("awaited_run"):  # which failed, or was cancelled
            st.warning("The link names a result that is not stored here.")
        chosen = None
    elif chosen is None and labels:
        keep_in_address(**about, run=(chosen := usual))
    if labels:
        st.subheader("Result :violet-badge[Simulated]", anchor=False)
        st.selectbox(
            "Run",
            list(labels),
            0 if chosen else None,
            format_func=labels.__getitem__,
            placeholder="Earlier results",
            label_visibility="collapsed",
            **in_address("run", chosen),
        )
    return chosen
