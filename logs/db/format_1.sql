-- Format 1. A released format's file never changes: the next format gets a file of its own.

CREATE TABLE meta (format_version INTEGER NOT NULL);
INSERT INTO meta VALUES (1);

-- What people said. Sessions are numbered in order of arrival, so that DuckDB can skip
-- straight to one session's entries.
CREATE TABLE sessions (
    number INTEGER NOT NULL,
    id VARCHAR PRIMARY KEY,
    title VARCHAR NOT NULL,
    date DATE,
    goal VARCHAR NOT NULL,
    archived BOOLEAN NOT NULL,
    simulated BOOLEAN NOT NULL,
    changed_at TIMESTAMPTZ NOT NULL,
    rules VARCHAR NOT NULL
);

CREATE TABLE entries (
    number INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    id VARCHAR NOT NULL,
    entered_at TIMESTAMPTZ,
    kind VARCHAR NOT NULL,
    target INTEGER,
    body VARCHAR
);

CREATE TABLE rulesets (id VARCHAR PRIMARY KEY, saved_at TIMESTAMPTZ NOT NULL, rules VARCHAR NOT NULL);

-- What bots did.
CREATE TABLE lab_results (id VARCHAR PRIMARY KEY, kind VARCHAR NOT NULL, made_at TIMESTAMPTZ NOT NULL, body VARCHAR NOT NULL);

CREATE TABLE lab_rules (rules_key VARCHAR PRIMARY KEY, rules_id VARCHAR NOT NULL, game VARCHAR NOT NULL, rules VARCHAR NOT NULL);

CREATE TABLE lab_games (
    rules_key VARCHAR, bots_version INTEGER, seed BIGINT, mix VARCHAR, made_on DATE,
    player_count INTEGER, finished BOOLEAN, winner_seat INTEGER, won_by VARCHAR, cards MAP(VARCHAR, INTEGER),
    stale_rounds INTEGER, rounds INTEGER, late_rounds INTEGER, late_share DOUBLE, longest_drought INTEGER,
    late_stale_share DOUBLE, bare_fight_share DOUBLE, idle_share DOUBLE, flight_share DOUBLE,
    healing_ratio DOUBLE, rounds_out INTEGER, lead_changes INTEGER
);

-- Derived from the entries. A session with no fresh summary has these rebuilt when they are next read.
CREATE TABLE summaries (
    number INTEGER, fresh BOOLEAN, fingerprint VARCHAR, rules_key VARCHAR, rules_id VARCHAR, game VARCHAR,
    players VARCHAR[], tracks VARCHAR[], status VARCHAR, winner VARCHAR, finding_count INTEGER, fun INTEGER[], late_fun INTEGER[],
    player_count INTEGER, finished BOOLEAN, winner_seat INTEGER, won_by VARCHAR, cards MAP(VARCHAR, INTEGER),
    stale_rounds INTEGER, rounds INTEGER, late_rounds INTEGER, late_share DOUBLE, longest_drought INTEGER,
    late_stale_share DOUBLE, bare_fight_share DOUBLE, idle_share DOUBLE, flight_share DOUBLE,
    healing_ratio DOUBLE, rounds_out INTEGER, lead_changes INTEGER
);

CREATE TABLE summary_rounds (
    number INTEGER, round INTEGER, late BOOLEAN, stale BOOLEAN, milestone BOOLEAN,
    cards INTEGER, fights INTEGER, bare_fights INTEGER, minutes DOUBLE, track_values DOUBLE[][]
);

CREATE TABLE summary_remarks (number INTEGER, step INTEGER, round INTEGER, kind VARCHAR, player VARCHAR, text VARCHAR);

-- The documented views.
CREATE VIEW session_figures AS
SELECT s.id AS session, s.title, s.date, s.simulated, s.archived, m.rules_id AS rules,
       m.* EXCLUDE (number, fingerprint, rules_id, players, tracks, cards, fun, late_fun),
       list_avg(m.fun) AS fun, list_avg(m.late_fun) AS late_fun
FROM sessions s JOIN summaries m USING (number);

CREATE VIEW round_figures AS
SELECT s.id AS session, s.simulated, r.* EXCLUDE (number, track_values)
FROM sessions s JOIN summary_rounds r USING (number);

CREATE VIEW round_tracks AS
SELECT session, simulated, round, player, unnest(tracks) AS track, unnest(player_values) AS value
FROM (
    SELECT s.id AS session, s.simulated, r.round, m.tracks, unnest(m.players) AS player, unnest(r.track_values) AS player_values
    FROM sessions s JOIN summaries m USING (number) JOIN summary_rounds r USING (number)
);

CREATE VIEW remarks AS
SELECT s.id AS session, r.* EXCLUDE (number) FROM sessions s JOIN summary_remarks r USING (number);

CREATE VIEW log_entries AS
SELECT s.id AS session, e.seq, e.entered_at, e.kind, e.target, e.body::JSON AS body
FROM sessions s JOIN entries e USING (number);

CREATE VIEW simulated_games AS
SELECT r.rules_id AS rules, r.game, g.* FROM lab_games g JOIN lab_rules r USING (rules_key);
