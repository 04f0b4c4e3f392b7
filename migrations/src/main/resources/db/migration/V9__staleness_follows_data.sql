-- For a read, the columns that the instance depends on, as JSON. Null if all count.
ALTER TABLE instance_access ADD COLUMN columns text;

-- Set if nothing that a stale instance read has changed yet: a stale instance whose output it read. Once no such
-- instance is left, it is fresh again. It means nothing while stale_reason is null.
ALTER TABLE task_instance ADD COLUMN stale_through bigint;
CREATE INDEX task_instance_stale_through ON task_instance (stale_through) WHERE stale_through IS NOT NULL;

-- Whether a --resume wants the instance run only because it is stale.
ALTER TABLE work ADD COLUMN only_if_stale boolean NOT NULL DEFAULT false;

-- As fingerprint, for the checks that judged the instance. A trial takes a task with other checks for edited.
ALTER TABLE task_instance ADD COLUMN checks_fingerprint text;

-- The script, with its variables unbound, that each fingerprint in task_instance stands for. A trial runs it to learn
-- what the instance would give without the edit.
CREATE TABLE task_script (
    fingerprint text PRIMARY KEY,
    script      text NOT NULL
);
