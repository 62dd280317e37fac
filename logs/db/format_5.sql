-- Format 5.

UPDATE summaries SET fresh = false;

-- What a merge needs: the values that a session's details have had, as JSON, the session that it
-- is another version of, its ids in other databases, and when an import last changed its rules.
ALTER TABLE sessions ADD COLUMN edits VARCHAR DEFAULT '[]';
ALTER TABLE sessions ADD COLUMN version_of VARCHAR;
ALTER TABLE sessions ADD COLUMN other_ids VARCHAR[] DEFAULT [];
ALTER TABLE sessions ADD COLUMN rules_changed_at TIMESTAMPTZ;
UPDATE sessions SET version_of = id[:-10]
WHERE regexp_matches(id, '-[0-9a-f]{8}$') AND id[:-10] IN (SELECT id FROM sessions)
  AND title LIKE '% (other version)';

-- The players under whose name a second set of answers waits to be settled.
CREATE TABLE summary_second_sets (number INTEGER, player VARCHAR);

-- A game is recognised by these when its file comes again.
CREATE TABLE summary_sources (
    number INTEGER, kind VARCHAR, days VARCHAR[], players VARCHAR, marks UINTEGER[],
    is_bare BOOLEAN, label VARCHAR, line INTEGER, has_history BOOLEAN
);

-- The pictures move to small tables, since DuckDB writes a table's last rows anew with each insert.
ALTER TABLE photos RENAME TO unshelved_photos;
CREATE TABLE photos (entry VARCHAR NOT NULL, shelf INTEGER NOT NULL, bytes INTEGER NOT NULL);

-- Which of a round's track_values are unsure, each as the places of its player and its track, from 1.
ALTER TABLE summary_rounds ADD COLUMN unsure INTEGER[][];
CREATE OR REPLACE VIEW round_figures AS
SELECT s.id AS session, s.simulated, r.* EXCLUDE (number, track_values, unsure)
FROM sessions s JOIN summary_rounds r USING (number);

CREATE OR REPLACE VIEW round_tracks AS
SELECT session, simulated, round, player, track, value, coalesce(list_contains(unsure, [holder, place]), false) AS unsure
FROM (
    SELECT session, simulated, round, player, holder, unsure, unnest(if(player IS NULL, table_tracks, tracks)) AS track,
           unnest(player_values) AS value, generate_subscripts(player_values, 1) AS place
    FROM (
        SELECT * EXCLUDE (first_round, next_round), unnest(range(first_round, next_round))::INTEGER AS round
        FROM (
            SELECT s.id AS session, s.simulated, r.first_round, coalesce(r.next_round, m.rounds + 1) AS next_round, r.unsure,
                   m.tracks, m.table_tracks, unnest(m.players) AS player, unnest(r.track_values) AS player_values,
                   generate_subscripts(r.track_values, 1) AS holder
            FROM sessions s JOIN summaries m USING (number) JOIN (
                SELECT number, round AS first_round, lead(round) OVER (PARTITION BY number ORDER BY round) AS next_round,
                       track_values, unsure
                FROM summary_rounds WHERE track_values IS NOT NULL
            ) r USING (number)
        )
    )
);
