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

-- Results: scores, teams, minutes and named details.
ALTER TABLE sessions ADD COLUMN minutes INTEGER;
ALTER TABLE sessions ADD COLUMN facts MAP(VARCHAR, VARCHAR);
ALTER TABLE summaries ADD COLUMN game_name VARCHAR;
ALTER TABLE summaries ADD COLUMN finals DOUBLE[];
ALTER TABLE summaries ADD COLUMN teams VARCHAR[];
ALTER TABLE summaries ADD COLUMN details STRUCT(player VARCHAR, name VARCHAR, value VARCHAR)[];
ALTER TABLE summaries ADD COLUMN mean_score DOUBLE;
ALTER TABLE summaries ADD COLUMN winning_score DOUBLE;
ALTER TABLE summaries ADD COLUMN margin DOUBLE;
ALTER TABLE summaries ADD COLUMN timed_minutes DOUBLE;

CREATE OR REPLACE VIEW session_figures AS
SELECT s.id AS session, s.title, s.date, s.simulated, s.archived, m.rules_id AS rules,
       m.* EXCLUDE (number, fingerprint, rules_id, players, tracks, table_tracks, cards, fun, late_fun, outcome, winner_seats, version_key,
                    late_options, game_name, finals, teams, details, mean_score, winning_score, margin, timed_minutes),
       list_avg(m.fun) AS fun, list_avg(m.late_fun) AS late_fun, m.outcome, m.winner_seats, m.version_key, m.late_options,
       m.game_name, m.mean_score, m.winning_score, m.margin, coalesce(s.minutes, m.timed_minutes) AS minutes
FROM sessions s JOIN summaries m USING (number);

CREATE VIEW session_players AS
SELECT session, simulated, seat::INTEGER AS seat, player, nullif(team, '') AS team, final,
       CASE WHEN outcome IS NULL THEN NULL WHEN seat IN winner_seats OR (outcome = 'drawn' AND winner_seats = []) THEN outcome ELSE 'lost' END AS result
FROM (
    SELECT s.id AS session, s.simulated, m.outcome, m.winner_seats, generate_subscripts(m.players, 1) AS seat,
           unnest(m.players) AS player, unnest(m.teams) AS team, unnest(m.finals) AS final
    FROM sessions s JOIN summaries m USING (number)
);

CREATE VIEW session_details AS
SELECT s.id AS session, unnest(m.details, recursive := true) FROM sessions s JOIN summaries m USING (number);
