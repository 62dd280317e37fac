"""Record: start a session, or enter its turns."""

import streamlit as st

from pages.parts import components
from pages.parts.address import choose_view, open_live
from pages.parts.recording.finish import finish
from pages.parts.recording.log_editor import log_editor
from pages.parts.recording.new_session import new_session
from pages.parts.recording.saving import follow_other_devices
from pages.parts.recording.turn_form import turn_forms
from pages.parts.sharing import share_button
from pages.web.views import table_view

if "session" not in st.query_params:
    new_session()
    st.stop()

st.session_state.pop("new_id", None)
live = open_live(st.query_params["session"])
snapshot = live.current()
with st.container(horizontal=True, vertical_alignment="center"):
    view = choose_view({"board": "Board", "forms": "Forms", "fix": "Fix", "finish": "Finish"})
    share_button(live.id)

if view == "board":
    components.recorder(table_view(snapshot))
elif view == "forms":
    turn_forms(live, snapshot)
    follow_other_devices(live, snapshot.seq)
elif view == "fix":
    log_editor(live, snapshot)
else:
    finish(live, snapshot)
st.text(
    f"{snapshot.session.details.title} · "
    f"{snapshot.session.rules['id']}{' · simulated' * snapshot.session.simulated}"
)
