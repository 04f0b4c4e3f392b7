package dev.daybreak.scheduler.query;

import dev.daybreak.sql.problem.Code;

/** An error's code, of which the state keeps only the name. */
record StoredCode(String name) implements Code {}
