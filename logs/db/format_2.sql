-- Format 2.

-- Fights are placed otherwise, so findings and figures may differ.
UPDATE summaries SET fresh = false;

-- Format 1 took times that nothing can read back.
UPDATE entries SET entered_at = NULL WHERE epoch(entered_at) NOT BETWEEN -62104060800 AND 253370764799;
UPDATE sessions SET changed_at = to_timestamp(0) WHERE epoch(changed_at) NOT BETWEEN -62104060800 AND 253370764799;

-- A round's track_values is NULL if they are as in the round before. The table's, if it has any, follow the players'.
ALTER TABLE summaries ADD COLUMN table_tracks VARCHAR[];
CREATE OR REPLACE VIEW round_tracks AS
SELECT session, simulated, round, player, unnest(if(player IS NULL, table_tracks, tracks)) AS track, unnest(player_values) AS value
FROM (
    SELECT session, simulated, unnest(range(first_round, next_round))::INTEGER AS round, player, tracks, table_tracks, player_values
    FROM (
        SELECT s.id AS session, s.simulated, r.first_round, coalesce(r.next_round, m.rounds + 1) AS next_round,
               m.tracks, m.table_tracks, unnest(m.players) AS player, unnest(r.track_values) AS player_values
        FROM sessions s JOIN summaries m USING (number) JOIN (
            SELECT number, round AS first_round, lead(round) OVER (PARTITION BY number ORDER BY round) AS next_round, track_values
            FROM summary_rounds WHERE track_values IS NOT NULL
        ) r USING (number)
    )
);

-- A game may have several winners or none, and the bots may be seated by name.
ALTER TABLE summaries ADD COLUMN outcome VARCHAR;
ALTER TABLE summaries ADD COLUMN winner_seats INTEGER[];
CREATE TABLE games_2 AS
SELECT *,
       CASE WHEN winner_seat IS NOT NULL THEN 'won' WHEN finished THEN 'drawn' END AS outcome,
       if(winner_seat IS NULL, []::INTEGER[], [winner_seat]) AS winner_seats,
       '' AS line_up
FROM lab_games;
DROP VIEW simulated_games;
DROP TABLE lab_games;
ALTER TABLE games_2 RENAME TO lab_games;

CREATE VIEW simulated_games AS
SELECT r.rules_id AS rules, r.game, g.* FROM lab_games g JOIN lab_rules r USING (rules_key);

CREATE OR REPLACE VIEW session_figures AS
SELECT s.id AS session, s.title, s.date, s.simulated, s.archived, m.rules_id AS rules,
       m.* EXCLUDE (number, fingerprint, rules_id, players, tracks, table_tracks, cards, fun, late_fun, outcome, winner_seats),
       list_avg(m.fun) AS fun, list_avg(m.late_fun) AS late_fun, m.outcome, m.winner_seats
FROM sessions s JOIN summaries m USING (number);
