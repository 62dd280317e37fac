"""What the person has said of an uploaded file, and the controls with which they say it."""

from typing import Any

import streamlit as st

from logs.design.remembered_sheets import remembered_answers
from logs.formats.opening import may_be_in_a_code_page
from logs.formats.questions import Answers, Question
from pages.parts.address import database
from pages.parts.text import plain

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "mac_roman": "Western, on an old Mac",
    "cp850": "Western, in DOS",
}


def given_for(file_id: str) -> dict[str, Any]:
    """Return the answers given for a file, by the names that they have in `Answers`."""
    given: dict[str, Any] = st.session_state.setdefault(f"answers-{file_id}", {})
    return given


def answers_given(file_id: str) -> Answers:
    return Answers(**given_for(file_id), is_previewed=True, remembered=remembered_answers(database()))


def give(file_id: str, answers: Answers) -> None:
    given = given_for(file_id)
    given.update(Answers(**given).then(answers).given())


def forget_answers(file_id: str) -> None:
    given_for(file_id).clear()


def control(file_id: str, name: str, value: object, forgets: str = "") -> dict[str, Any]:
    """These arguments make a widget show the value, and give the answer of that name when it changes.

    `forgets` names an answer that no longer makes sense then.
    """
    key = f"{file_id}-{name}"

    def answer() -> None:
        given_for(file_id).pop(forgets, None)
        if st.session_state[key] in (None, ""):
            given_for(file_id).pop(name, None)
        else:
            given_for(file_id)[name] = st.session_state[key]

    st.session_state[key] = value
    return {"key": key, "on_change": answer}


def ask(file_id: str, question: Question) -> None:
    st.warning(plain(question.text), icon=":material/help:")
    for number, choice in enumerate(question.choices):
        with st.container(horizontal=True, vertical_alignment="center"):
            key = f"{file_id}-choice-{number}"
            st.button(plain(choice.label), key=key, on_click=give, args=(file_id, choice.answers))
            st.text(choice.gives)


def choose_encoding(file_id: str, data: bytes) -> None:
    if may_be_in_a_code_page(data):
        st.selectbox(
            "Encoding",
            [*CODE_PAGES],
            None,
            lambda name: f"{CODE_PAGES[name]} ({name})" if name in CODE_PAGES else name,
            placeholder="Choose one if names look wrong",
            accept_new_options=True,
            width=280,
            **control(file_id, "encoding", given_for(file_id).get("encoding")),
        )
