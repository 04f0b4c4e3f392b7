-- Why the instance was last refused, with what gets past that, as JSON. Its work has the same, but leaves the queue soon
-- after it ends. Both columns are cleared when the instance ends in any other way.
ALTER TABLE task_instance ADD COLUMN refusal text;
ALTER TABLE task_instance ADD COLUMN refused_at timestamptz;

-- A digest of each view, function, resource, variable and setting that went into the fingerprint, by name, as JSON.
-- Null for a fingerprint that was last used before this column.
ALTER TABLE task_script ADD COLUMN ingredients text;

CREATE INDEX alert_by_instance ON alert (task, bizdate);
