"""Sessions by any id that they have had. A merge may have joined one to another, or parted it."""

from logs.db.database import Connection


class Families:
    def __init__(self, connection: Connection) -> None:
        rows = connection.execute(
            """SELECT id, coalesce(version_of, id), other_ids, archived FROM sessions
               WHERE version_of IS NOT NULL OR other_ids <> [] OR id IN (SELECT version_of FROM sessions)
               ORDER BY id"""
        ).fetchall()
        self._ids = {name: id_ for id_, _, other_ids, _ in rows for name in other_ids}
        self._ids |= {id_: id_ for id_, *_ in rows}
        self._families = {id_: family for id_, family, *_ in rows}
        self._in_use = [id_ for id_, _, _, archived in rows if not archived]

    def id_here(self, name: str) -> str:
        return str(self._ids.get(name, name))

    def family(self, name: str) -> str:
        """Return the id that all versions of one evening's game have in common."""
        return str(self._families.get(self.id_here(name), name))

    def counted(self, name: str) -> str:
        """Return a session's id, unless it is archived and another version of it is not: then that one's."""
        versions = [id_ for id_ in self._in_use if self.family(id_) == self.family(name)]
        return self.id_here(name) if not versions or self.id_here(name) in versions else str(versions[0])
