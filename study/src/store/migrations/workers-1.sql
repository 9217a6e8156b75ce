-- Everything that ties a pseudonym to a person.
CREATE TABLE workers (
  participant INTEGER PRIMARY KEY,
  worker      TEXT NOT NULL UNIQUE, -- the platform's id, or the id in the link
  session     TEXT NOT NULL,        -- Prolific's SESSION_ID, which a return visit must repeat
  code        TEXT NOT NULL UNIQUE, -- the personal completion code
  bonus_exported INTEGER NOT NULL DEFAULT 0 -- hundredths of the currency
);

CREATE TABLE links (
  worker TEXT PRIMARY KEY
);

-- The secret in each annotator's link.
CREATE TABLE annotators (
    name   TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);
