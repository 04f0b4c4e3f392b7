-- What each file of the warehouse held when it was written. A file from before this table gets its row when it is first
-- verified.
CREATE TABLE warehouse_file (
    -- Relative to the warehouse's root.
    path         text COLLATE "C" PRIMARY KEY,
    -- CRC-32. Null, like the next three, for an old file that was already damaged when it was first verified.
    checksum     bigint,
    bytes        bigint,
    -- When the file last matched its checksum, and the change time, in nanoseconds, that its inode had then.
    verified_at  timestamptz,
    changed      bigint,
    -- The file is damaged and people have been told, so it is no fault once no present table needs it.
    written_off  boolean NOT NULL DEFAULT false
);

-- True from an attempt that died with its process, or ran out of memory, until the next attempt starts.
ALTER TABLE task_instance ADD COLUMN runs_alone boolean NOT NULL DEFAULT false;
