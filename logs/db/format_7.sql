-- Format 7.

-- What a game that is played in Playtrace keeps beside its log, as JSON: see schema/play.py.
CREATE TABLE plays (session VARCHAR NOT NULL, body VARCHAR NOT NULL);

-- Whether a bot moved for anybody, and the players who were bots from the start.
ALTER TABLE summaries ADD COLUMN with_bots BOOLEAN DEFAULT false;
ALTER TABLE summaries ADD COLUMN bots VARCHAR[] DEFAULT [];

-- Whether a rule changed in mid-game, and whether the early rounds are those of another session.
ALTER TABLE summaries ADD COLUMN rules_changed BOOLEAN DEFAULT false;
ALTER TABLE summaries ADD COLUMN played_on BOOLEAN DEFAULT false;

CREATE OR REPLACE VIEW session_figures AS
SELECT s.id AS session, s.title, s.date, s.simulated, s.archived, m.rules_id AS rules,
       m.fresh, m.rules_key, m.game, m.status, m.winner, m.finding_count, m.player_count, m.finished, m.winner_seat, m.won_by,
       m.stale_rounds, m.rounds, m.late_rounds, m.late_share, m.longest_drought, m.late_stale_share, m.bare_fight_share,
       m.idle_share, m.flight_share, m.healing_ratio, m.rounds_out, m.lead_changes,
       list_avg(m.fun) AS fun, list_avg(m.late_fun) AS late_fun, m.outcome, m.winner_seats, m.version_key, m.late_options,
       m.game_name, m.mean_score, m.winning_score, m.margin, coalesce(s.minutes, m.timed_minutes) AS minutes,
       m.settled_share, m.halfway_leader_won, m.comeback, m.longest_freeze, m.turn_seconds, m.wait_seconds, m.with_bots,
       m.rules_changed, m.played_on
FROM sessions s JOIN summaries m USING (number);
