-- An import now compares single expressions, so it need not know which revision came from the page.
ALTER TABLE sheets DROP COLUMN page_revision;

-- What each ELAN file held when it was last imported, so that it can be corrected further.
CREATE TABLE imports (
  dialogue  INTEGER NOT NULL REFERENCES dialogues ON DELETE CASCADE,
  annotator TEXT NOT NULL,
  file      TEXT NOT NULL, -- a hash of its path
  revision  INTEGER,       -- of this annotator's sheet, if the file was exported from it
  exported  TEXT NOT NULL, -- JSON: the labels that the file started from
  imported  TEXT NOT NULL, -- JSON
  PRIMARY KEY (dialogue, annotator, file)
);
