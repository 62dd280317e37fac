"""The version that a session leaves behind, if its rules changed or grew while it was played."""

from engine.replay import Replay
from engine.rulesets import Catalog, changed, thaw
from engine.rulesets.differences import describe_change
from logs.db.database import Database
from logs.design.ruleset_texts import save_with_its_text, text_to_edit
from logs.sessions.catalog import StoredCatalog, saved_as
from schema.limits import MAX_TEXT
from schema.ruleset import Ruleset
from schema.session import Session


def rules_at_the_end(session: Session, replay: Replay) -> Ruleset | None:
    """Return the rules as the session left them, with its changes in words as house rules, if they differ."""
    rules, began = replay.game.rules, thaw(session.rules)
    if words := [change.words for change in replay.changes if change.words]:
        house_rules = "\n".join([rules.house_rules, *words]).strip()
        rules = rules.model_copy(update={"house_rules": house_rules[:MAX_TEXT]})
    return None if rules.version_key() == began.version_key() else rules


def base_of(session: Session, rules: Ruleset, catalog: Catalog) -> Ruleset:
    """Return the version that the rules come from: the last that was switched to, or else the first."""
    began = thaw(session.rules)
    name = rules.id.partition("+")[0]
    if name != began.id.partition("+")[0] and name in catalog:
        return catalog[name]
    return saved_as(began, catalog) or began


def reason_for(base: Ruleset, rules: Ruleset) -> str:
    return " ".join(describe_change(base, rules).split())[:MAX_TEXT]


def save_next_version(database: Database, base: Ruleset, rules: Ruleset, name: str, why: str) -> Ruleset:
    version = changed(rules, {"id": name, "why": why}).model_copy(update={"based_on": base.id})
    save_with_its_text(database, version, text_to_edit(database, version, StoredCatalog(database)))
    return version
