-- One annotator's labels on one dialogue.
-- `revision` counts the saves. `page_revision` is the last that came from the annotation page rather than from an
-- import: an ELAN file exported before it lacks that work, and is refused.
CREATE TABLE sheets (
  dialogue      INTEGER NOT NULL REFERENCES dialogues ON DELETE CASCADE,
  annotator     TEXT NOT NULL,
  revision      INTEGER NOT NULL,
  page_revision INTEGER NOT NULL,
  labels        TEXT NOT NULL, -- JSON
  speakers      TEXT NOT NULL, -- JSON: the role of each message that the labels count, in case one arrives late
  PRIMARY KEY (dialogue, annotator)
);
