#include "store/database/migrations.hpp"

#include <array>

namespace vi::store {
namespace {

// Times are milliseconds since the epoch, and are never used for ordering. `used_at` is for
// pruning: see needs.hpp.
constexpr std::string_view k_migration_1 = R"sql(
CREATE TABLE agents (
  id TEXT PRIMARY KEY,
  host_name TEXT NOT NULL,
  project TEXT NOT NULL,
  first_seen_at INTEGER NOT NULL
);

-- An ended session has an empty capability and gateway token. Apps of several projects may take
-- turns at one location.
CREATE TABLE sessions (
  id TEXT PRIMARY KEY,
  artifact_id TEXT NOT NULL,
  kind TEXT NOT NULL,
  location TEXT NOT NULL,
  route TEXT NOT NULL,
  root TEXT NOT NULL,
  project TEXT NOT NULL,
  capability TEXT NOT NULL,
  gateway_token TEXT NOT NULL,
  gateway_port INTEGER NOT NULL,
  needs_storage_reset INTEGER NOT NULL,
  revision TEXT NOT NULL,
  owner_id TEXT REFERENCES agents,
  embedded_ui INTEGER NOT NULL,
  subscriptions INTEGER NOT NULL,
  had_tab INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  interrupted_at INTEGER,
  interruption_read_at INTEGER,
  UNIQUE (location, project)
);

CREATE TABLE revisions (
  session_id TEXT NOT NULL REFERENCES sessions,
  revision TEXT NOT NULL,
  first_seen_at INTEGER NOT NULL,
  PRIMARY KEY (session_id, revision)
);

-- Each HTML file as it was served, so that a stamp can be checked after the file has changed.
CREATE TABLE documents (
  session_id TEXT NOT NULL REFERENCES sessions,
  name TEXT NOT NULL,
  file TEXT NOT NULL,
  blob TEXT NOT NULL,
  used_at INTEGER NOT NULL,
  PRIMARY KEY (session_id, name)
);

CREATE TABLE archives (
  number INTEGER PRIMARY KEY,
  session_id TEXT NOT NULL REFERENCES sessions,
  id TEXT NOT NULL,
  revision TEXT NOT NULL,
  used_at INTEGER NOT NULL,
  UNIQUE (session_id, id)
);

CREATE TABLE archived_files (
  archive INTEGER NOT NULL REFERENCES archives,
  path TEXT NOT NULL,
  keeping TEXT NOT NULL,
  content TEXT NOT NULL,
  document TEXT NOT NULL,
  media_type TEXT NOT NULL,
  PRIMARY KEY (archive, path)
) WITHOUT ROWID;

-- `sha256` names a blob, and `picture` the JPEG that agents get of it.
CREATE TABLE images (
  session_id TEXT NOT NULL REFERENCES sessions,
  sha256 TEXT NOT NULL,
  media_type TEXT NOT NULL,
  byte_length INTEGER NOT NULL,
  picture TEXT NOT NULL,
  used_at INTEGER NOT NULL,
  PRIMARY KEY (session_id, sha256)
);

-- An imported envelope has no session, so it is never delivered.
CREATE TABLE envelopes (
  sequence INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  session_id TEXT REFERENCES sessions,
  intent TEXT NOT NULL,
  body TEXT NOT NULL
);

-- No row is ever deleted. `change` counts a session's writes, so a tab can ask for what is new.
CREATE TABLE annotations (
  id TEXT PRIMARY KEY,
  session_id TEXT NOT NULL REFERENCES sessions,
  number INTEGER NOT NULL,
  progress TEXT NOT NULL,
  verdict TEXT,
  discarded INTEGER NOT NULL,
  note TEXT NOT NULL,
  version INTEGER NOT NULL,
  edit_id TEXT NOT NULL,
  edit_sequence INTEGER NOT NULL,
  subject TEXT NOT NULL,
  envelope_id TEXT REFERENCES envelopes (id),
  position INTEGER NOT NULL,
  follows TEXT REFERENCES annotations,
  conflicts_with TEXT REFERENCES annotations,
  updated_at INTEGER NOT NULL,
  change INTEGER NOT NULL,
  rank INTEGER NOT NULL,
  images TEXT NOT NULL,
  supersedes TEXT REFERENCES annotations,
  turn TEXT,
  UNIQUE (session_id, number)
);
CREATE INDEX annotations_by_change ON annotations (session_id, change);
CREATE INDEX annotations_open ON annotations (session_id, progress)
  WHERE verdict IS NULL AND NOT discarded;
CREATE INDEX annotations_closed ON annotations (session_id, change) WHERE verdict IS NOT NULL;
CREATE INDEX annotations_by_edit ON annotations (session_id, edit_id);
CREATE INDEX annotations_by_envelope ON annotations (envelope_id, position);
CREATE INDEX annotations_by_predecessor ON annotations (follows) WHERE follows IS NOT NULL;

-- Counting a long history would take longer than all the rest of a tab's update.
CREATE TABLE tallies (
  session_id TEXT PRIMARY KEY REFERENCES sessions,
  closed INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TRIGGER tally_new AFTER INSERT ON annotations BEGIN
  INSERT INTO tallies VALUES (new.session_id, new.verdict IS NOT NULL)
    ON CONFLICT DO UPDATE SET closed = closed + excluded.closed;
END;
CREATE TRIGGER tally_verdict AFTER UPDATE OF verdict ON annotations
WHEN (old.verdict IS NULL) != (new.verdict IS NULL) BEGIN
  UPDATE tallies SET closed = closed + iif(new.verdict IS NULL, -1, 1)
    WHERE session_id = new.session_id;
END;

-- The page at the moment of pointing. `blob` is null for a target that the service described.
CREATE TABLE stills (
  session_id TEXT NOT NULL REFERENCES sessions,
  target_id TEXT NOT NULL,
  blob TEXT,
  archive TEXT NOT NULL,
  revision TEXT NOT NULL,
  dark INTEGER NOT NULL,
  paths TEXT NOT NULL,
  used_at INTEGER NOT NULL,
  UNIQUE (session_id, target_id)
);
CREATE INDEX stills_by_revision ON stills (session_id, revision);

CREATE TABLE evidence (
  session_id TEXT NOT NULL REFERENCES sessions,
  target_id TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (session_id, target_id)
);

-- Where the person last said that a target is.
CREATE TABLE choices (
  session_id TEXT NOT NULL REFERENCES sessions,
  target_id TEXT NOT NULL,
  target TEXT NOT NULL,
  revision TEXT NOT NULL,
  PRIMARY KEY (session_id, target_id)
);

-- The pictures that a session's capability opens.
CREATE TABLE pictures (
  session_id TEXT NOT NULL REFERENCES sessions,
  hash TEXT NOT NULL,
  PRIMARY KEY (session_id, hash)
) WITHOUT ROWID;

CREATE TABLE messages (
  sequence INTEGER PRIMARY KEY,
  annotation_id TEXT NOT NULL REFERENCES annotations,
  agent TEXT NOT NULL,
  text TEXT NOT NULL,
  at INTEGER NOT NULL
);
CREATE INDEX messages_by_annotation ON messages (annotation_id);

CREATE TABLE contacts (
  sequence INTEGER PRIMARY KEY,
  agent_id TEXT NOT NULL REFERENCES agents,
  agent_label TEXT,
  kind TEXT NOT NULL,
  session_id TEXT REFERENCES sessions,
  envelope_id TEXT REFERENCES envelopes (id),
  at INTEGER NOT NULL
);
CREATE INDEX contacts_by_session ON contacts (session_id, agent_id);
CREATE INDEX contacts_by_envelope ON contacts (session_id, envelope_id, at);

-- What tools returned with an envelope, for its trace.
CREATE TABLE results (
  sequence INTEGER PRIMARY KEY,
  envelope_id TEXT NOT NULL REFERENCES envelopes (id),
  agent_id TEXT NOT NULL REFERENCES agents,
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  pictures TEXT NOT NULL,
  whole_bytes INTEGER,
  at INTEGER NOT NULL
);
CREATE INDEX results_by_envelope ON results (envelope_id);

-- Whether a project's pages may load from a remote origin, for one use.
CREATE TABLE origin_decisions (
  project TEXT NOT NULL,
  origin TEXT NOT NULL,
  use TEXT NOT NULL,
  allowed INTEGER NOT NULL,
  PRIMARY KEY (project, origin, use)
) WITHOUT ROWID;

-- The origins that the person has agreed to send their voice to, in any project.
CREATE TABLE speech_agreements (
  origin TEXT PRIMARY KEY
) WITHOUT ROWID;

-- The words that bias dictation in a project, as a JSON array.
CREATE TABLE speech_keywords (
  project TEXT PRIMARY KEY,
  keywords TEXT NOT NULL
) WITHOUT ROWID;

-- The idempotency keys of the shell's commands.
CREATE TABLE commands (
  session_id TEXT NOT NULL REFERENCES sessions,
  key TEXT NOT NULL,
  annotation_id TEXT,
  at INTEGER NOT NULL,
  PRIMARY KEY (session_id, key)
) WITHOUT ROWID;

-- The latest checks of each artifact. `id` also names the folder of their pictures.
CREATE TABLE looks (
  sequence INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  artifact TEXT NOT NULL,
  scope TEXT NOT NULL,
  at INTEGER NOT NULL,
  body TEXT NOT NULL
);
CREATE INDEX looks_by_artifact ON looks (artifact);
)sql";

constexpr std::string_view k_migration_2 = R"sql(
-- `targets` names the stills and evidence that record how the Annotation's targets looked.
CREATE TABLE approvals (
  annotation_id TEXT PRIMARY KEY REFERENCES annotations,
  session_id TEXT NOT NULL REFERENCES sessions,
  revision TEXT NOT NULL,
  at INTEGER NOT NULL,
  targets TEXT NOT NULL
);
CREATE INDEX approvals_by_session ON approvals (session_id, at);

CREATE TABLE side_effects (
  session_id TEXT NOT NULL REFERENCES sessions,
  route TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (session_id, route)
);

-- The Annotations whose verdict was undone, until an agent has been told.
CREATE TABLE resumptions (
  session_id TEXT NOT NULL REFERENCES sessions,
  annotation_id TEXT NOT NULL REFERENCES annotations,
  PRIMARY KEY (session_id, annotation_id)
) WITHOUT ROWID;

ALTER TABLE sessions ADD COLUMN is_root_given INTEGER NOT NULL DEFAULT 0;

-- A reason has a kind, and a target's place in the page as it loaded is part of a sighting.
UPDATE evidence SET body = json_set(body, '$.finding.reason',
    json_object('kind', iif(body ->> '$.finding.outcome' IS NULL, 'failure', 'surroundings'),
                'detail', body ->> '$.finding.reason'))
  WHERE json_valid(body) AND body ->> '$.finding.reason' IS NOT NULL;
UPDATE evidence SET body = json_set(body, '$.baseline.noPicture',
    json_object('kind', 'failure', 'detail', body ->> '$.baseline.noPicture'))
  WHERE json_valid(body) AND body ->> '$.baseline.noPicture' IS NOT NULL;
UPDATE evidence SET body = json_set(body, '$.baseline.loaded',
    json_object('page', json_object('outline', body ->> '$.baseline.place.outline'),
                'anchor', body -> '$.baseline.place.anchor'))
  WHERE json_valid(body) AND body ->> '$.baseline.place' IS NOT NULL
    AND NOT body ->> '$.baseline.isOnlyInTab';
)sql";

constexpr std::string_view k_migration_3 = R"sql(
-- The person's reply has a `state`, and the agent's question has `options`, if only an empty list.
ALTER TABLE messages ADD COLUMN state TEXT;
ALTER TABLE messages ADD COLUMN option TEXT;
ALTER TABLE messages ADD COLUMN options TEXT;
ALTER TABLE messages ADD COLUMN is_about_envelope INTEGER NOT NULL DEFAULT 0;
CREATE INDEX messages_pending ON messages (sequence) WHERE state IN ('sent', 'delivered');

-- A session has a row from an act that should wake its owner until the next Check-In.
CREATE TABLE wakes (
  session_id TEXT PRIMARY KEY REFERENCES sessions,
  is_due INTEGER NOT NULL,
  woken_at INTEGER
) WITHOUT ROWID;

-- A row with no name asks for the list of a page's tools.
CREATE TABLE page_calls (
  sequence INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  session_id TEXT NOT NULL REFERENCES sessions,
  agent TEXT NOT NULL,
  name TEXT,
  arguments TEXT NOT NULL,
  state TEXT NOT NULL,
  text TEXT NOT NULL,
  at INTEGER NOT NULL,
  elapsed_ms INTEGER NOT NULL
);
CREATE INDEX page_calls_of_session ON page_calls (session_id);
)sql";

constexpr std::string_view k_migration_4 = R"sql(
ALTER TABLE sessions ADD COLUMN reloads INTEGER NOT NULL DEFAULT 0;

-- An agreement that was given for dictation covers only the person's voice.
ALTER TABLE speech_agreements RENAME TO agreements;
ALTER TABLE agreements ADD COLUMN covers_models INTEGER NOT NULL DEFAULT 0;

CREATE TABLE model_uses (
  sequence INTEGER PRIMARY KEY,
  session_id TEXT NOT NULL REFERENCES sessions,
  body TEXT NOT NULL
);
CREATE INDEX model_uses_of_session ON model_uses (session_id);

-- `subject` is what the check was asked to look at, and `subject_id` a Handoff's name for that.
ALTER TABLE looks ADD COLUMN subject_id TEXT NOT NULL DEFAULT '';
ALTER TABLE looks ADD COLUMN subject TEXT NOT NULL DEFAULT '';
)sql";

constexpr std::array k_migrations{k_migration_1, k_migration_2, k_migration_3, k_migration_4};

} // namespace

std::span<const std::string_view> migrations() {
  return k_migrations;
}

} // namespace vi::store
