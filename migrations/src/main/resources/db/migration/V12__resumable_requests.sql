-- For a request that resumes another: the one that a person first asked for. That one may be past its retention.
ALTER TABLE request ADD COLUMN origin_id bigint;
CREATE INDEX request_of_origin ON request (origin_id) WHERE origin_id IS NOT NULL;

-- The newest request that existed when the instance's last result was begun, or when it was marked. It tells a request
-- which results are from before it was made.
ALTER TABLE task_instance ADD COLUMN result_after bigint NOT NULL DEFAULT 0;

-- Whether the instance was not asked for, and runs only because it builds on one that was.
ALTER TABLE work ADD COLUMN replay boolean NOT NULL DEFAULT false;

-- What a request that is over covered, and how far it came with each instance. Requests that ended before this
-- migration have no rows. The instance is named by its key, since one that was never reached has no row of its own.
CREATE TABLE request_instance (
    request_id    bigint  NOT NULL REFERENCES request ON DELETE CASCADE,
    task          text    NOT NULL,
    bizdate       date    NOT NULL,
    slot          time    NOT NULL,
    -- These four are as in work, where no outcome means that the instance was not reached.
    outcome       text CHECK (outcome IN ('SUCCEEDED', 'FAILED', 'BLOCKED', 'SKIPPED', 'KEPT')),
    only_if_stale boolean NOT NULL,
    refusal       text,
    replay        boolean NOT NULL,
    -- Whether the outcome is a success of the request's own, and not that of another run or of a person's mark.
    own           boolean NOT NULL
);
CREATE INDEX request_instance_by_date ON request_instance (request_id, bizdate);
