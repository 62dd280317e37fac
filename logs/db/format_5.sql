-- Format 5.

UPDATE summaries SET fresh = false;

-- What a merge needs: the values that a session's details have had, as JSON, the session that it
-- is another version of, and its ids in other databases.
ALTER TABLE sessions ADD COLUMN edits VARCHAR DEFAULT '[]';
ALTER TABLE sessions ADD COLUMN version_of VARCHAR;
ALTER TABLE sessions ADD COLUMN other_ids VARCHAR[] DEFAULT [];
UPDATE sessions SET version_of = id[:-10]
WHERE regexp_matches(id, '-[0-9a-f]{8}$') AND id[:-10] IN (SELECT id FROM sessions)
  AND title LIKE '% (other version)';

-- The players under whose name a second set of answers waits to be settled.
CREATE TABLE summary_second_sets (number INTEGER, player VARCHAR);

-- The pictures move to small tables, since DuckDB writes a table's last rows anew with each insert.
ALTER TABLE photos RENAME TO unshelved_photos;
CREATE TABLE photos (entry VARCHAR NOT NULL, shelf INTEGER NOT NULL, bytes INTEGER NOT NULL);
