"""Files: sessions in, tables out, and backups."""

from functools import partial

import streamlit as st

from logs.backup import backup_bytes, restore_bytes
from logs.catalog import StoredCatalog
from logs.exporting import tidy_table
from logs.sheets.delimited import write_csv
from logs.sheets.workbook import write_workbook
from logs.sheets.writing import template
from pages.parts.address import choose_view, database
from pages.parts.choices import choose_rules
from pages.parts.downloads import download
from pages.parts.import_preview import preview
from pages.parts.text import plain
from schema.limits import MAX_FILE_BYTES
from schema.session import now

TABLES = {
    "sessions": "A row for each session",
    "rounds": "A row for each round",
    "tracks": "A row for each round, player and track",
}

st.title("Files")
store = database()
catalog = StoredCatalog(store)
view = choose_view({"import": "Import", "templates": "Templates", "tables": "Tables", "backup": "Backup"})

if view == "import":
    st.caption(
        "A sheet of what happened, a score sheet with a column called round, or a JSON export. "
        "Nothing is stored until you say so."
    )
    files = st.file_uploader(
        "CSV, TSV, Excel or JSON", accept_multiple_files=True, max_upload_size=MAX_FILE_BYTES // 2**20
    )
    name = st.selectbox("Rules", list(catalog), None, placeholder="As the file says", width=240)
    for file in files:
        preview(file.getvalue(), file.name, file.file_id, catalog, catalog[name] if name else None)
elif view == "templates":
    st.caption("A sheet with every column of a game, and a few example rows to replace with your own.")
    rules = choose_rules("Rules", catalog)
    with st.container(horizontal=True):
        download("Excel", f"{rules.id}-template.xlsx", lambda: write_workbook(template(rules)))
        download("CSV", f"{rules.id}-template.csv", lambda: write_csv(template(rules)))
elif view == "tables":
    st.caption(
        "Tidy tables of every stored session. "
        "One session's report, log or sheet is under Download, on its replay and its dashboard."
    )
    for table, meaning in TABLES.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(meaning, width=300)
            for label, suffix in (("CSV", ".csv"), ("Parquet", ".parquet")):
                download(label, f"{table}{suffix}", partial(tidy_table, store, table, suffix))
else:
    st.caption(
        "A backup holds every session with its history, your rulesets and the lab's results. "
        "Restoring adds what is missing and never overwrites newer work."
    )
    download("Download a backup", f"playtrace-{now():%Y-%m-%d}.backup", partial(backup_bytes, store))
    if (upload := st.file_uploader("A backup to restore")) is not None and st.button(
        "Restore", type="primary"
    ):
        st.success(plain(restore_bytes(store, upload.getvalue(), upload.name)))
