-- Format 3.

UPDATE summaries SET fresh = false;

-- House rules make a version of their own, though they are no part of rules_key.
ALTER TABLE summaries ADD COLUMN version_key VARCHAR;

ALTER TABLE summaries ADD COLUMN late_options DOUBLE;
DROP VIEW simulated_games;
CREATE TABLE games_3 AS SELECT *, NULL::DOUBLE AS late_options FROM lab_games;
DROP TABLE lab_games;
ALTER TABLE games_3 RENAME TO lab_games;

CREATE VIEW simulated_games AS
SELECT r.rules_id AS rules, r.game, g.* FROM lab_games g JOIN lab_rules r USING (rules_key);

CREATE OR REPLACE VIEW session_figures AS
SELECT s.id AS session, s.title, s.date, s.simulated, s.archived, m.rules_id AS rules,
       m.* EXCLUDE (number, fingerprint, rules_id, players, tracks, table_tracks, cards, fun, late_fun, outcome, winner_seats, version_key, late_options),
       list_avg(m.fun) AS fun, list_avg(m.late_fun) AS late_fun, m.outcome, m.winner_seats, m.version_key, m.late_options
FROM sessions s JOIN summaries m USING (number);
