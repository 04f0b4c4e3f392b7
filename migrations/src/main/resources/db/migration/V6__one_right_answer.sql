-- 0.1.0 let LIFECYCLE remove what the schedule was about to read, so its removals hold up no daily run.
ALTER TABLE warehouse_partition ADD COLUMN excused boolean NOT NULL DEFAULT false;
UPDATE warehouse_partition SET excused = true WHERE expired;
