-- A Prolific worker may take part once in each batch, which is a study of its own there.
CREATE TABLE workers_2 (
  participant INTEGER PRIMARY KEY,
  worker      TEXT NOT NULL,        -- the platform's id, or the id in the link
  session     TEXT NOT NULL,        -- Prolific's SESSION_ID, which a return visit must repeat
  code        TEXT NOT NULL UNIQUE, -- the personal completion code
  bonus_exported INTEGER NOT NULL DEFAULT 0, -- hundredths of the currency
  study       TEXT NOT NULL DEFAULT '',      -- Prolific's STUDY_ID; empty in rows from version 1
  UNIQUE (worker, study)
);
INSERT INTO workers_2 (participant, worker, session, code, bonus_exported) SELECT * FROM workers;
DROP TABLE workers;
ALTER TABLE workers_2 RENAME TO workers;

-- Keeps out those who withdrew, without keeping their ids: SHA-256 of the salt and the id in capitals.
CREATE TABLE withdrawn (
  digest BLOB PRIMARY KEY
);

CREATE TABLE salt (
  bytes BLOB NOT NULL
);
INSERT INTO salt VALUES (randomblob(16));
