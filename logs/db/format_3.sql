-- Format 3.

UPDATE summaries SET fresh = false;

-- House rules make a version of their own, though they are no part of rules_key.
ALTER TABLE summaries ADD COLUMN version_key VARCHAR;

CREATE OR REPLACE VIEW session_figures AS
SELECT s.id AS session, s.title, s.date, s.simulated, s.archived, m.rules_id AS rules,
       m.* EXCLUDE (number, fingerprint, rules_id, players, tracks, table_tracks, cards, fun, late_fun, outcome, winner_seats, version_key),
       list_avg(m.fun) AS fun, list_avg(m.late_fun) AS late_fun, m.outcome, m.winner_seats, m.version_key
FROM sessions s JOIN summaries m USING (number);
