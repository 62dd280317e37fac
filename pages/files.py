"""Files: sessions in, tables out, and backups."""

from functools import partial

import streamlit as st

from engine.rulesets import name_of
from logs.formats.sheets.writing import template
from logs.formats.tables.delimited import write_csv
from logs.formats.tables.workbook import write_workbook
from logs.sessions.catalog import StoredCatalog
from logs.transfer.backup import backup_bytes, restore_bytes
from logs.transfer.deliveries import is_a_waiting_file
from logs.transfer.tidy_tables import tidy_table
from pages.export.paper import record_sheet
from pages.parts.address import choose_view, database, from_address, in_address
from pages.parts.choices import choose_rules
from pages.parts.downloads import download
from pages.parts.files.import_preview import preview
from pages.parts.files.past_imports import show_imports
from pages.parts.files.paste import pasted_text, read_the_paste
from pages.parts.files.uploads import uploads
from pages.parts.files.waiting_preview import preview_waiting
from pages.parts.game.chosen import chosen_game
from pages.parts.text import plain, refusals_shown
from schema.ruleset import Ruleset
from schema.session import now

TABLES = {
    "sessions": "A row for each session",
    "rounds": "A row for each round",
    "tracks": "A row for each round, player and track",
}


def whole_table(table: str, suffix: str) -> bytes:
    return b"".join(tidy_table(store, table, suffix))


def rules_played(otherwise: str) -> Ruleset | None:
    names = {
        name: name_of(rules)
        for name, rules in {**chosen_game().versions, **catalog}.items()
        if name in catalog
    }
    name = from_address("under", names, None)
    st.selectbox(
        "Rules",
        [*names],
        None,
        names.__getitem__,
        placeholder=otherwise,
        width=240,
        **in_address("under", name),
    )
    return catalog.get(name or "")


st.title("Files")
store = database()
catalog = StoredCatalog(store)
view = choose_view(
    {
        "import": "Import",
        "paste": "Write or paste",
        "imports": "Past imports",
        "templates": "Templates",
        "tables": "Tables",
        "backup": "Backup",
    }
)

if view == "import":
    st.caption(
        "Your score sheets as you keep them, an export of BG Stats or BoardGameGeek, a Playtrace log, "
        "a list of cards, or the entries that waited in a phone. "
        "Nothing is stored until you say so."
    )
    files = uploads("import", "CSV, Excel, OpenDocument, text, JSON or XML", several=True)
    played = rules_played("As the file says")
    for number, file in enumerate(dict.fromkeys(files)):
        if is_a_waiting_file(file.data):
            preview_waiting(file, f"waiting-{number}")
        else:
            preview(file, catalog, played)
elif view == "paste":
    text = pasted_text()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        played = rules_played("As the text says")
        st.button("Read it")  # the text is sent as it is left
    read_the_paste(text, catalog, played)
elif view == "imports":
    show_imports()
elif view == "templates":
    st.caption("A sheet with every column of a game, and a few example rows to replace with your own.")
    rules = choose_rules("Rules", catalog)
    with st.container(horizontal=True):
        download("Excel", f"{rules.id}-template.xlsx", lambda: write_workbook(template(rules)))
        download("CSV", f"{rules.id}-template.csv", lambda: write_csv(template(rules)))
        download("Record sheet to print", f"{rules.id}-record-sheet.html", lambda: record_sheet(rules))
elif view == "tables":
    st.caption(
        "Tidy tables of every stored session. "
        "One session's report, log or sheet is under Download, on its replay and its dashboard."
    )
    for table, meaning in TABLES.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(meaning, width=300)
            for label, suffix in (("CSV", ".csv"), ("Parquet", ".parquet")):
                download(label, f"{table}{suffix}", partial(whole_table, table, suffix))
else:
    st.caption(
        "A backup holds every session with its history, your games' rules and questions, "
        "and the lab's results. Restoring adds what is missing and never overwrites newer work."
    )
    download("Download a backup", f"playtrace-{now():%Y-%m-%d}.backup", partial(backup_bytes, store))
    for upload in uploads("backup", "A backup to restore", several=False):
        if st.button("Restore", type="primary"):
            with refusals_shown():
                st.success(plain(restore_bytes(store, upload.data, upload.name)))
