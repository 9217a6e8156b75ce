-- The transcripts of spoken dialogues. A line belongs to the revisions from `since` up to, but not including, `until`.
-- Old lines stay, because a page or an ELAN file may still count its labels in an earlier revision.
CREATE TABLE lines (
  dialogue INTEGER NOT NULL REFERENCES dialogues ON DELETE CASCADE,
  since    INTEGER NOT NULL,
  until    INTEGER,
  speaker  TEXT NOT NULL,
  start    INTEGER NOT NULL, -- milliseconds after the dialogue started
  end      INTEGER NOT NULL,
  text     TEXT NOT NULL,
  words    TEXT NOT NULL     -- JSON: the parts of the text whose times are known
);

CREATE INDEX lines_by_dialogue ON lines (dialogue);

-- The recognisers' files that have been imported, so that importing one again does not undo corrections.
CREATE TABLE recognitions (
  dialogue INTEGER NOT NULL REFERENCES dialogues ON DELETE CASCADE,
  speaker  TEXT NOT NULL,
  file     TEXT NOT NULL, -- a checksum of the lines that it held
  result   TEXT NOT NULL, -- a checksum of the speaker's lines after the import
  PRIMARY KEY (dialogue, speaker, file)
);

-- The revision of the transcript that an ELAN file was exported from, and the lines that it held when it was imported.
ALTER TABLE imports ADD COLUMN transcript INTEGER NOT NULL DEFAULT 0;
ALTER TABLE imports ADD COLUMN lines TEXT NOT NULL DEFAULT '[]';
