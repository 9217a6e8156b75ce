-- What one speaker said without a break, in the sound frames `first_seq` to `last_seq`.
-- `t` is when its first decoded sample was captured, in milliseconds after the dialogue started.
-- `packets` has Opus packets, each after its length in two little-endian bytes.
CREATE TABLE sound (
  dialogue  INTEGER NOT NULL REFERENCES dialogues ON DELETE CASCADE,
  speaker   TEXT NOT NULL, -- 'solver' or 'operator'
  t         INTEGER NOT NULL,
  first_seq INTEGER NOT NULL,
  last_seq  INTEGER NOT NULL,
  packets   BLOB NOT NULL
);

-- Time comes before the speaker, so that a commit rewrites one page for a pair and not two.
CREATE INDEX sound_by_time ON sound (dialogue, t);

-- The last sound frame taken from each participant.
ALTER TABLE receipts ADD COLUMN sound_seq INTEGER NOT NULL DEFAULT 0;
