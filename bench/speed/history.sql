-- Copies the first Annotation, with its envelope and every other row about it, @copies times.
BEGIN;
CREATE TEMP TABLE copies AS
  WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < @copies)
  SELECT n, printf('ann_%010x', n) AS annotation, printf('env_%010x', n) AS envelope,
         printf('tgt_%010x', n) AS target
  FROM counted;
CREATE TEMP TABLE first AS
  SELECT *, subject ->> '$.targets[0].targetId' AS target,
         (SELECT max(number) FROM annotations) AS last_number,
         (SELECT max(change) FROM annotations) AS last_change
  FROM annotations WHERE number = 1;

INSERT INTO envelopes (id, session_id, intent, body)
  SELECT c.envelope, e.session_id, e.intent,
         replace(replace(replace(e.body, e.id, c.envelope), f.id, c.annotation), f.target, c.target)
  FROM first f JOIN envelopes e ON e.id = f.envelope_id CROSS JOIN copies c;
INSERT INTO annotations (id, session_id, number, progress, verdict, discarded, note, version, edit_id,
                         edit_sequence, subject, envelope_id, position, updated_at, change, rank, images)
  SELECT c.annotation, session_id, last_number + n, progress, verdict, discarded, note, version,
         edit_id || n, edit_sequence, replace(subject, f.target, c.target), c.envelope, position,
         updated_at, last_change + n, last_number + n, images
  FROM first f CROSS JOIN copies c;
INSERT INTO stills (session_id, target_id, blob, archive, revision, dark, paths, used_at)
  SELECT s.session_id, c.target, blob, archive, revision, dark, paths, used_at
  FROM first f JOIN stills s ON s.target_id = f.target CROSS JOIN copies c;
INSERT INTO evidence (session_id, target_id, body)
  SELECT e.session_id, c.target, replace(body, f.target, c.target)
  FROM first f JOIN evidence e ON e.target_id = f.target CROSS JOIN copies c;
INSERT INTO messages (annotation_id, agent, text, at)
  SELECT c.annotation, agent, text, at
  FROM first f JOIN messages m ON m.annotation_id = f.id CROSS JOIN copies c;
INSERT INTO contacts (agent_id, agent_label, kind, session_id, envelope_id, at)
  SELECT agent_id, agent_label, kind, k.session_id, c.envelope, at
  FROM first f JOIN contacts k ON k.envelope_id = f.envelope_id CROSS JOIN copies c;
INSERT INTO results (envelope_id, agent_id, kind, text, pictures, at)
  SELECT c.envelope, agent_id, kind, text, pictures, at
  FROM first f JOIN results r ON r.envelope_id = f.envelope_id CROSS JOIN copies c;
INSERT INTO commands (session_id, key, annotation_id, at)
  SELECT k.session_id, key || n, c.annotation, at
  FROM first f JOIN commands k ON k.annotation_id = f.id CROSS JOIN copies c;
COMMIT;

SELECT count(*) FROM annotations;
