-- What readers have asked of the status page. It is apart from audit_entry, whose few rows it would drown.
CREATE TABLE query_entry (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    started_at timestamptz NOT NULL,
    actor      text        NOT NULL,
    address    text        NOT NULL,
    format     text        NOT NULL,
    bizdate    date,
    statement  text        NOT NULL,
    outcome    text,                 -- NULL while it runs, and if its server died first
    detail     text        NOT NULL DEFAULT '',
    row_count  bigint,
    millis     bigint
);
CREATE INDEX query_entry_by_time ON query_entry (started_at);
