-- Times named `arrived`, `started`, `ended`, `since` and `at` are Unix milliseconds.
-- `state` columns are the server's own notes for resuming, in JSON.

-- Each study.toml that was served, so that every participant's consent text is on record.
CREATE TABLE settings (
  since INTEGER NOT NULL,
  text  TEXT NOT NULL
);

CREATE TABLE switches (
  name TEXT PRIMARY KEY,
  is_on INTEGER NOT NULL
);

-- `id` is a random pseudonym. Only workers.sqlite ties it to a person.
CREATE TABLE participants (
  id        INTEGER PRIMARY KEY,
  arrived   INTEGER NOT NULL,
  synthetic INTEGER NOT NULL,
  outcome   TEXT,
  reward    INTEGER, -- hundredths of the currency
  bonus     INTEGER,
  survey    TEXT,    -- JSON: question id -> answer
  state     TEXT NOT NULL
);

-- The last act taken from each participant. An act that is sent again is recognised by it.
CREATE TABLE receipts (
  participant INTEGER PRIMARY KEY,
  seq         INTEGER NOT NULL,
  at          INTEGER NOT NULL
);

CREATE TABLE withdrawals (
  participant INTEGER PRIMARY KEY,
  at          INTEGER NOT NULL
);

-- One puzzle of a pair, or one description of the solo task (which has no pair, operator or goal).
CREATE TABLE dialogues (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  pair      INTEGER,
  round     INTEGER NOT NULL, -- from 1
  solver    INTEGER NOT NULL,
  operator  INTEGER,
  language  TEXT NOT NULL,
  synthetic INTEGER NOT NULL,
  objects   TEXT NOT NULL,    -- JSON: the scene's objects at the start
  goal      TEXT,             -- JSON: its name and its objects
  started   INTEGER NOT NULL,
  ended     INTEGER,
  outcome   TEXT,
  state     TEXT
);

-- `event` is JSON, and `t` its time: milliseconds after the dialogue started.
-- `participant` and `seq` name the act that caused it; participant 0 is the server.
-- `part` is 0 for the act itself, and orders whatever was recorded along with it.
CREATE TABLE events (
  dialogue    INTEGER NOT NULL,
  t           INTEGER NOT NULL,
  participant INTEGER NOT NULL,
  seq         INTEGER NOT NULL,
  part        INTEGER NOT NULL,
  type        TEXT NOT NULL,
  event       TEXT NOT NULL,
  PRIMARY KEY (dialogue, t, participant, seq, part)
) WITHOUT ROWID;

-- The chat, without a pass over the cursor samples.
CREATE INDEX words ON events (dialogue, t) WHERE type IN ('utterance', 'mention', 'pick');
