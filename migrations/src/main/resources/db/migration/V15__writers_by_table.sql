-- Each read of a table asks which tasks have written it. Tasks seldom change, so the index keeps no list of pending entries.
CREATE INDEX known_task_by_output ON known_task USING gin (outputs) WITH (fastupdate = off);
