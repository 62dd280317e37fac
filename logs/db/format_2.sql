-- Format 2.

-- Fights are placed otherwise, so findings and figures may differ.
UPDATE summaries SET fresh = false;

-- Format 1 took times that nothing can read back.
UPDATE entries SET entered_at = NULL WHERE epoch(entered_at) NOT BETWEEN -62104060800 AND 253370764799;
UPDATE sessions SET changed_at = to_timestamp(0) WHERE epoch(changed_at) NOT BETWEEN -62104060800 AND 253370764799;

-- A round's track_values is NULL if they are as in the round before.
CREATE OR REPLACE VIEW round_tracks AS
SELECT session, simulated, round, player, unnest(tracks) AS track, unnest(player_values) AS value
FROM (
    SELECT session, simulated, unnest(range(first_round, next_round))::INTEGER AS round, player, tracks, player_values
    FROM (
        SELECT s.id AS session, s.simulated, r.first_round, coalesce(r.next_round, m.rounds + 1) AS next_round,
               m.tracks, unnest(m.players) AS player, unnest(r.track_values) AS player_values
        FROM sessions s JOIN summaries m USING (number) JOIN (
            SELECT number, round AS first_round, lead(round) OVER (PARTITION BY number ORDER BY round) AS next_round, track_values
            FROM summary_rounds WHERE track_values IS NOT NULL
        ) r USING (number)
    )
);
