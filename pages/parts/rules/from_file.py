"""Adding a ruleset from its file, with the sheet of cards that it may name."""

from pathlib import Path

import streamlit as st

from engine.games import STARTER_RULESET
from engine.rulesets import Catalog
from engine.rulesets.sheet_cards import takes_a_sheet
from logs.design.ruleset_texts import save_with_its_text
from logs.formats.cards.sheet import SUFFIXES, CardSheet, open_tables, read_cards
from logs.formats.ruleset_files import read_ruleset
from pages.parts.address import database, go
from pages.parts.files.uploads import Upload, send_cards_to
from pages.parts.text import plain, show_refusals
from schema.problems import Refused
from schema.ruleset import Ruleset


def add_from_a_file(shown: Ruleset, catalog: Catalog) -> None:
    if (file := st.file_uploader("Add a ruleset from a TOML file", max_upload_size=1)) is None:
        return
    if Path(file.name).suffix.lower() in set(SUFFIXES) - {".txt"}:
        send_cards_to(
            shown.id if takes_a_sheet(shown) else STARTER_RULESET, Upload(file.name, file.getvalue())
        )
    try:
        written = read_ruleset(file.getvalue(), file.name, catalog, _ask_for_its_sheet)
        if warnings := written.warnings():
            st.warning("\n\n".join(map(plain, warnings)))
            if not st.button("Add it as it is", type="primary"):
                return
        save_with_its_text(database(), *written)
    except Refused as refused:
        show_refusals(refused)
    else:
        go("rules", rules=written.rules.id)


def _ask_for_its_sheet(name: str) -> CardSheet:
    if (file := st.file_uploader(plain(f"Its cards are in {name}. Drop that too."))) is None:
        st.stop()
    return read_cards(open_tables(file.getvalue(), file.name), file.name)
