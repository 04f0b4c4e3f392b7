-- 0.1.0 let LIFECYCLE remove what the schedule was about to read, so its removals hold up no daily run.
ALTER TABLE warehouse_partition ADD COLUMN excused boolean NOT NULL DEFAULT false;
UPDATE warehouse_partition SET excused = true WHERE expired;

ALTER TABLE task_instance
    -- What getdate() gave when the instance first published, and gives in each rerun.
    ADD COLUMN clock_at  timestamptz,
    -- Whether it last published before its day or hour had come. Such a write never counts as the later one.
    ADD COLUMN ran_ahead boolean NOT NULL DEFAULT false,
    -- Whether it was in trouble, or stale, under 0.1.0 already. It then affects no reader, until it ends anew.
    ADD COLUMN excused   boolean NOT NULL DEFAULT false;
UPDATE task_instance SET excused = true
WHERE outcome IN ('FAILED', 'BLOCKED') OR stale_reason IS NOT NULL OR id IN (SELECT instance_id FROM work WHERE stuck);

-- A claim clears the instance's stale mark. An attempt that publishes nothing puts it back from here.
ALTER TABLE attempt ADD COLUMN stale_before text;

-- How the held data was computed, as JSON.
ALTER TABLE held_data ADD COLUMN derivation text;

-- The dates for which a task owes data. A date that has no instance is a hole only from first_date on.
CREATE TABLE task_span (
    task              text PRIMARY KEY,
    first_date        date NOT NULL,
    -- Instances up to this date may have been removed after retention.history.
    forgotten_through date
);
-- What 0.1.0 left out holds nothing up, so each task starts after its last date. A stray future run does not count.
INSERT INTO task_span (task, first_date)
SELECT task, max(bizdate) + 1 FROM task_instance
WHERE outcome IS NOT NULL AND bizdate < coalesce(finished_at, now())::date + 1 GROUP BY task;

-- From here to the watermark, a time that has no instance was left out by catch_up.
ALTER TABLE task_watermark ADD COLUMN first_date date NOT NULL DEFAULT '0001-01-01';

DROP INDEX work_ready, work_awaiting_input;
ALTER TABLE work
    DROP COLUMN ready,
    DROP COLUMN stuck,
    -- Why the work was last refused, with the commands that get past that, as JSON.
    ADD COLUMN refusal text,
    -- Set while it waits for an instance that nobody has asked for, and so has no edge to: that instance's name.
    ADD COLUMN missing text;
ALTER TABLE work
    ADD COLUMN ready boolean NOT NULL GENERATED ALWAYS AS (
        outcome IS NULL AND NOT running AND NOT paused AND missing IS NULL
        AND stuck_on IS NULL AND waits_on IS NULL) STORED,
    ADD COLUMN stuck boolean NOT NULL GENERATED ALWAYS AS (
        outcome IS NULL AND NOT running AND (paused OR missing IS NOT NULL OR stuck_on IS NOT NULL)) STORED;
CREATE INDEX work_ready ON work (request_id, priority DESC, ordinal) WHERE ready;
CREATE INDEX work_awaiting_input ON work (request_id) WHERE ready AND awaits_input;
CREATE INDEX work_missing ON work (missing) WHERE missing IS NOT NULL;

-- Whether the edge needs success because of a hole, and not because of the graph.
ALTER TABLE work_edge ADD COLUMN hole boolean NOT NULL DEFAULT false;
CREATE INDEX work_edge_hole ON work_edge (work_id) WHERE hole;

-- What each instance's last publish did to each table. From it a run learns which version belongs to its date.
CREATE TABLE table_write (
    instance_id    bigint  NOT NULL REFERENCES task_instance ON DELETE CASCADE,
    name           text    NOT NULL,
    kind           text    NOT NULL CHECK (kind IN ('REPLACE', 'UPDATE', 'APPEND')),
    bizdate        date    NOT NULL,
    -- These four are partition filters, as JSON: what it wrote; the part of that which a later instance kept it from
    -- publishing; the part that it dropped; and the part that had rows before its first publish.
    partitions     text    NOT NULL,
    aside          text    NOT NULL,
    dropped        text    NOT NULL,
    existed        text    NOT NULL,
    -- Bounds on the first partition key, where there are any.
    low            text COLLATE "C",
    high           text COLLATE "C",
    has_rows       boolean NOT NULL,
    -- Null if 0.1.0 published it.
    change_id      uuid,
    commit_no      bigint  NOT NULL,
    -- The instance's first publish; 0 if the table did not then hold the version of the instance before it.
    first_commit   bigint  NOT NULL,
    -- Iceberg metadata: the table before the instance's first publish, and after its last.
    version_before text,
    version_after  text,
    PRIMARY KEY (instance_id, name, kind)
);
CREATE INDEX table_write_by_name ON table_write (name, bizdate);

INSERT INTO table_write
SELECT access.instance_id, access.name,
       CASE WHEN access.kind = 'APPEND' THEN 'APPEND'
            WHEN own_read.name IS NOT NULL AND (own_read.low <= access.high AND own_read.high >= access.low) IS NOT FALSE
                THEN 'UPDATE'
            ELSE 'REPLACE' END,
       access.bizdate, access.partitions, '{"alternatives":[]}', '{"alternatives":[]}',
       CASE WHEN logged.is_first AND logged.previous IS NULL THEN '{"alternatives":[]}' ELSE access.partitions END,
       access.low, access.high, true, NULL,
       coalesce(logged.commit_no, 0),
       CASE WHEN logged.is_first THEN logged.commit_no ELSE 0 END,
       CASE WHEN logged.is_first THEN logged.previous END,
       logged.next
FROM instance_access access
JOIN task_instance instance ON instance.id = access.instance_id
LEFT JOIN instance_access own_read
    ON (own_read.instance_id, own_read.kind, own_read.name) = (access.instance_id, 'READ', access.name)
-- The log names no hour, so it serves only a task that had one instance on that date.
LEFT JOIN LATERAL (
    SELECT log.commit_no, log.previous,
           (SELECT count(*) = 1 FROM attempt
            WHERE attempt.instance_id = instance.id AND (ending IN ('SUCCEEDED', 'BLOCKED') OR ending IS NULL)) AS is_first,
           (SELECT version FROM (
                SELECT later.commit_no, later.previous AS version FROM warehouse_log later
                WHERE (later.namespace, later.name, later.kind) = (log.namespace, log.name, 'TABLE')
                  AND later.commit_no > log.commit_no
                UNION ALL
                SELECT NULL, metadata_location FROM iceberg_tables
                WHERE (table_namespace, table_name) = (log.namespace, log.name)) versions
            ORDER BY commit_no NULLS LAST LIMIT 1) AS next
    FROM warehouse_log log
    WHERE log.namespace = coalesce(substring(access.name FROM '^(.*)\.'), 'default')
      AND log.name = substring(access.name FROM '[^.]*$')
      AND log.kind = 'TABLE' AND log.author = instance.task AND log.bizdate = instance.bizdate
      AND NOT EXISTS (SELECT FROM task_instance sibling
                      WHERE (sibling.task, sibling.bizdate) = (instance.task, instance.bizdate) AND sibling.id <> instance.id)
    ORDER BY log.commit_no DESC LIMIT 1) logged ON true
-- A name with a space is an instance's, which stands for an edge without data.
WHERE access.kind <> 'READ' AND access.name NOT LIKE '% %';

-- Each UNLOAD of each publish, and how far it has got.
CREATE TABLE delivery (
    instance_id bigint  NOT NULL REFERENCES task_instance ON DELETE CASCADE,
    change_id   uuid    NOT NULL,
    -- Which of the script's UNLOADs it is, and the file or outside table that it goes to.
    position    integer NOT NULL,
    target      text    NOT NULL,
    -- The rows that it replaces there, as a partition filter in JSON. Null for an append.
    replaced    text,
    state       text    NOT NULL CHECK (state IN ('OWED', 'BEGUN', 'DONE')),
    PRIMARY KEY (instance_id, change_id, position)
);
CREATE INDEX delivery_by_target ON delivery USING hash (target);
