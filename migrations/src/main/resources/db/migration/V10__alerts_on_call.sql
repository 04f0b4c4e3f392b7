ALTER TABLE alert
    -- With task and bizdate, the instance that the alert is about.
    ADD COLUMN slot                time,
    -- Digests of why it happened. Null for an alert that takes in no repeats, or no more of them.
    ADD COLUMN causes              text[],
    -- The earlier alert that stands for this one, which is therefore not sent.
    ADD COLUMN repeat_of           bigint REFERENCES alert ON DELETE CASCADE,
    -- When to tell people of repeats that no message has counted by then.
    ADD COLUMN count_due_at        timestamptz,
    -- For a reminder, an escalation, a recovery and the like: the alert that it follows.
    ADD COLUMN sequel_of           bigint REFERENCES alert ON DELETE SET NULL,
    ADD COLUMN acknowledged_at     timestamptz,
    ADD COLUMN acknowledged_by     text,
    ADD COLUMN acknowledged_reason text,
    ADD COLUMN snoozed_until       timestamptz,
    -- Set while the alert may still escalate. Alerts from before this migration never do.
    ADD COLUMN unattended_since    timestamptz,
    ADD COLUMN escalated_at        timestamptz,
    ADD COLUMN escalated_to        text[] NOT NULL DEFAULT '{}';

UPDATE alert
SET slot = coalesce(substring(content ->> 'incident' FROM ' (\d\d:\d\d(?::\d\d)?)$'), '00:00')::time
WHERE closed_at IS NULL AND content ->> 'incident' LIKE 'instance %';

CREATE INDEX alert_leading ON alert (task, id) WHERE causes IS NOT NULL;
CREATE INDEX alert_repeats ON alert (repeat_of) WHERE repeat_of IS NOT NULL;
CREATE INDEX alert_sequels ON alert (sequel_of) WHERE sequel_of IS NOT NULL;
CREATE INDEX alert_uncounted ON alert (count_due_at) WHERE count_due_at IS NOT NULL;
CREATE INDEX alert_snoozed ON alert (snoozed_until) WHERE snoozed_until IS NOT NULL;
CREATE INDEX alert_unattended ON alert (unattended_since) WHERE unattended_since IS NOT NULL;

-- A warning has no incident. It gets its closed_at when its instance publishes again.
CREATE INDEX alert_warning ON alert (task, bizdate) WHERE kind = 'WARNING' AND closed_at IS NULL;

ALTER TABLE alert_delivery
    DROP CONSTRAINT alert_delivery_state_check,
    ADD CONSTRAINT alert_delivery_state_check CHECK (state IN ('PENDING', 'SENT', 'FAILED', 'WITHDRAWN'));
