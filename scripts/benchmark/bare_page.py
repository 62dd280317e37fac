"""The baseline for a tap: one button, on Streamlit's default settings."""

import streamlit as st

if st.button("Tap"):
    st.session_state["taps"] = st.session_state.get("taps", 0) + 1
st.text(f"Taps: {st.session_state.get('taps', 0)}")
