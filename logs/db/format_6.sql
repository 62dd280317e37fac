-- Format 6.

UPDATE summaries SET fresh = false;

-- The figures that any game gives.
ALTER TABLE summaries ADD COLUMN settled_share DOUBLE;
ALTER TABLE summaries ADD COLUMN halfway_leader_won INTEGER;
ALTER TABLE summaries ADD COLUMN comeback DOUBLE;
ALTER TABLE summaries ADD COLUMN longest_freeze INTEGER;
ALTER TABLE summaries ADD COLUMN turn_seconds DOUBLE;
ALTER TABLE summaries ADD COLUMN wait_seconds DOUBLE;

CREATE OR REPLACE VIEW session_figures AS
SELECT s.id AS session, s.title, s.date, s.simulated, s.archived, m.rules_id AS rules,
       m.fresh, m.rules_key, m.game, m.status, m.winner, m.finding_count, m.player_count, m.finished, m.winner_seat, m.won_by,
       m.stale_rounds, m.rounds, m.late_rounds, m.late_share, m.longest_drought, m.late_stale_share, m.bare_fight_share,
       m.idle_share, m.flight_share, m.healing_ratio, m.rounds_out, m.lead_changes,
       list_avg(m.fun) AS fun, list_avg(m.late_fun) AS late_fun, m.outcome, m.winner_seats, m.version_key, m.late_options,
       m.game_name, m.mean_score, m.winning_score, m.margin, coalesce(s.minutes, m.timed_minutes) AS minutes,
       m.settled_share, m.halfway_leader_won, m.comeback, m.longest_freeze, m.turn_seconds, m.wait_seconds
FROM sessions s JOIN summaries m USING (number);

-- The bots' games gain those figures too, and their scores and roles.
DROP VIEW simulated_games;
CREATE TABLE games_6 AS
SELECT *, NULL::DOUBLE AS settled_share, NULL::INTEGER AS halfway_leader_won, NULL::DOUBLE AS comeback,
       NULL::INTEGER AS longest_freeze, NULL::DOUBLE AS turn_seconds, NULL::DOUBLE AS wait_seconds,
       NULL::DOUBLE AS mean_score, NULL::DOUBLE AS winning_score, NULL::DOUBLE AS margin, NULL::VARCHAR[] AS roles
FROM lab_games;
DROP TABLE lab_games;
ALTER TABLE games_6 RENAME TO lab_games;

CREATE VIEW simulated_games AS
SELECT r.rules_id AS rules, r.game, g.* FROM lab_games g JOIN lab_rules r USING (rules_key);

-- How a game went, as engine/measures/course.py has it. Seats count from 0 here.
CREATE TABLE summary_courses (
    number INTEGER, lines STRUCT(track VARCHAR, seat INTEGER, points DOUBLE[])[], gaps DOUBLE[], leaders INTEGER[],
    late_round INTEGER, stale INTEGER[], uses STRUCT(name VARCHAR, among VARCHAR, offered INTEGER, taken INTEGER)[],
    ends INTEGER[], dragging STRUCT(round INTEGER, step INTEGER)[],
    turns STRUCT(round INTEGER, seat INTEGER, seconds DOUBLE, wait DOUBLE)[]
);

-- Only the first games of a run with the game's own bots have one.
CREATE TABLE lab_courses AS
SELECT rules_key, bots_version, player_count, seed, winner_seats, outcome, c.* EXCLUDE (number)
FROM lab_games, summary_courses c LIMIT 0;
