"""Commands that put things into the database and take them out."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.words import listing, quote
from logs.db.failures import plain_errors
from logs.disk import replacing
from logs.formats.opening import read_bytes
from logs.formats.ruleset_files import find_rules, find_written_rules
from logs.sessions.catalog import StoredCatalog
from logs.sessions.queries import list_sessions, result_label
from logs.sessions.store import load_session
from logs.transfer.backup import back_up, restore
from logs.transfer.deliveries import is_a_waiting_file, read_waiting_file, store_waiting
from logs.transfer.history import Change
from logs.transfer.importing import Imported, import_files
from logs.transfer.opening import open_database
from logs.transfer.tidy_tables import tidy_table
from playtrace.cli import DONE, REFUSED
from playtrace.commands.reading import answers_in
from playtrace.terminal import expanded, say, say_json, say_table, show_progress, warn
from schema.problems import Refused


def run_import(options: Namespace) -> int:
    database = open_database(options.db)
    catalog = StoredCatalog(database)
    rules = find_rules(options.rules, catalog) if options.rules else None
    paths = [Path(name) for name in expanded(options.files)]
    waiting = [path for path in paths if _holds_waiting_entries(path)]
    others = [path for path in paths if path not in waiting]
    report = import_files(database, others, catalog, rules, answers_in(options, database), show_progress)
    for path in waiting:
        try:
            store_waiting(entries := read_waiting_file(database, read_bytes(path), path.name))
        except Refused as refused:
            report.refusals.extend(refused.refusals)
        else:
            report.notices.append(f"{path.name}: {entries.in_words()}")
            change: Change = "updated" if entries.is_new else "same"
            report.stored.append(Imported(entries.live.id, change, [entries.in_words()]))
    if report.drafts:
        _give_the_draft("\n".join(report.drafts), options, [*paths, database.path])
    for message in [*report.notices, *map(str, report.refusals)]:
        warn(message)
    # A session that several files hold is listed once, with what the first to change it did.
    stored: dict[str, Imported] = {}
    for each in report.stored:
        if each.id not in stored or stored[each.id].change == "same":
            stored[each.id] = each
    if stored:
        sessions = {session["id"]: session for session in list_sessions(database, ids=[*stored])}
        told = [sessions[id_] | {"change": change, "notices": how} for id_, change, how in stored.values()]
        _show(told, as_json=options.json, more=["change"])
    return REFUSED if report.refusals else DONE


def _holds_waiting_entries(path: Path) -> bool:
    with suppress(OSError):  # the import says what is wrong with the path
        if path.is_file():
            with path.open("rb") as file:
                return is_a_waiting_file(file.read(100))
    return False


def _give_the_draft(draft: str, options: Namespace, kept: list[Path]) -> None:
    if not options.draft:
        for line in draft.removesuffix("\n").split("\n"):
            (warn if options.json else say)(line)
    elif options.draft.resolve() in (path.resolve() for path in kept):
        warn(f"The draft would overwrite {options.draft}, so it was not written. Choose another name.")
    else:
        _write(options.draft, [draft.encode()])
        warn(f"Wrote the draft to {options.draft}.")


def run_sessions(options: Namespace) -> None:
    _show(list_sessions(open_database(options.db)), as_json=options.json)


def _marked_title(session: dict[str, Any]) -> str:
    marks = [
        f"({mark.replace('_', ' ')})"
        for mark in ("simulated", "with_bots", "rules_changed", "played_on", "archived")
        if session[mark]
    ]
    return " ".join([session["title"], *marks])


def _show(sessions: list[dict[str, Any]], *, as_json: bool, more: Sequence[str] = ()) -> None:
    if as_json:
        say_json(sessions)
        return
    say_table(
        [
            ("id", "title", "rules", "date", "players", "rounds", "result", "findings", *more),
            *(
                (
                    s["id"],
                    _marked_title(s),
                    s["rules_name"],
                    s["date"] or "",
                    ", ".join(s["players"]),
                    "" if s["rounds"] is None else s["rounds"],
                    result_label(s),
                    s["findings"],
                    *(s[key] for key in more),
                )
                for s in sessions
            ),
        ]
    )


def run_export(options: Namespace) -> None:
    database, suffix = open_database(options.db), options.output.suffix.lower()
    session = load_session(database, options.session) if options.session else None
    if options.table or suffix == ".parquet":
        if suffix not in (".csv", ".parquet"):
            raise Refused(f"A table is written as .csv or .parquet, not {quote(suffix)}.")
        data = tidy_table(database, options.table or "tracks", suffix, options.session)
    elif session is None:
        raise Refused(
            "Name a session, or choose a table of all sessions with --table. 'playtrace sessions' lists them."
        )
    else:
        from pages.export import EXPORTS, export

        if suffix not in EXPORTS:
            raise Refused(
                f"Playtrace can't write {quote(suffix or options.output.name)}. "
                f"End the name with {listing(EXPORTS, 'or')}."
            )
        data = iter([export(database, session, suffix)])
    if options.output.resolve() == database.path:
        raise Refused(f"{options.output} is the database. Choose another name.")
    _write(options.output, data)
    say(f"Wrote {options.output}.")


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a file whole or not at all, so that a full disk doesn't cost an earlier export."""
    with plain_errors(path), replacing(path) as partial, partial.open("wb") as file:
        file.writelines(pieces)


def run_rules(options: Namespace) -> None:
    database = open_database(options.db)
    catalog = StoredCatalog(database)
    if options.paper and (not options.rules or options.paper.suffix.lower() not in (".html", ".htm")):
        raise Refused(
            "Name the rules and an .html file, as in 'playtrace rules crystals-2 --paper sheet.html'."
        )
    if not options.rules:
        say_table([(rules.id, rules.why) for rules in catalog.values()])
        return
    from logs.design.ruleset_texts import save_with_its_text, text_of_its_file  # tomlkit is slow to import

    rules, text, sheet = written = find_written_rules(options.rules, catalog)
    for warning in written.warnings():
        warn(f"Warning: {warning}")
    if options.save and text:
        save_with_its_text(database, rules, text, sheet)
    if options.paper:
        from pages.export.paper import record_sheet

        _write(options.paper, [record_sheet(rules)])
        say(f"Wrote {options.paper}. Open it in a browser and print it.")
        return
    for line in text_of_its_file(database, rules, catalog).removesuffix("\n").split("\n"):
        say(line)


def run_backup(options: Namespace) -> None:
    back_up(open_database(options.db), options.file)
    say(f"Everything is in {options.file}.")


def run_restore(options: Namespace) -> None:
    say(restore(open_database(options.db), options.file))
