-- A digest of the version of the task that computed the instance. Null if it ran before there were any, or was marked.
ALTER TABLE task_instance ADD COLUMN fingerprint text;
-- Set on a success that a request was to run again, when that request was stopped first. --resume does not keep it.
ALTER TABLE task_instance ADD COLUMN unreached boolean NOT NULL DEFAULT false;

-- Each task as it was last seen. The row outlives the task's file, so that a renamed task is recognised, and so that
-- the readers of a removed one go on waiting behind its failures.
CREATE TABLE known_task (
    task    text PRIMARY KEY,
    -- As the script spells them, so a dated table has one name.
    outputs text[]  NOT NULL,
    -- A digest of the script alone, which tells apart tasks that have the same outputs, or none.
    script  text    NOT NULL,
    manual  boolean NOT NULL
);
