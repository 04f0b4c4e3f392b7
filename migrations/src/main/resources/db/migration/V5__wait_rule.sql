-- What work waits for is decided by WaitRule, which stores its answer in work.stuck_on and work.waits_on.
DROP VIEW work_obstacle;
ALTER TABLE work DROP COLUMN settled;
