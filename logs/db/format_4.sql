-- Format 4.

UPDATE summaries SET fresh = false;

-- What a designer keeps beside the sessions. A record with no body has been taken back.
CREATE TABLE design_records (kind VARCHAR NOT NULL, id VARCHAR NOT NULL, changed_at TIMESTAMPTZ NOT NULL, body VARCHAR);

-- A note is known by the id of its entry, since its step shifts when a row is inserted.
ALTER TABLE summary_remarks ADD COLUMN entry VARCHAR;
CREATE OR REPLACE VIEW remarks AS
SELECT s.id AS session, r.* EXCLUDE (number, entry) FROM sessions s JOIN summary_remarks r USING (number);

-- The picture of a note, by the id of its entry.
CREATE TABLE photos (entry VARCHAR NOT NULL, jpeg BLOB NOT NULL);

-- The players' ratings, comments and answers to the designer's questions.
CREATE TABLE summary_answers (number INTEGER, player VARCHAR, question VARCHAR, kind VARCHAR, answer VARCHAR);
CREATE VIEW feedback AS
SELECT s.id AS session, s.simulated, a.* EXCLUDE (number) FROM sessions s JOIN summary_answers a USING (number);
