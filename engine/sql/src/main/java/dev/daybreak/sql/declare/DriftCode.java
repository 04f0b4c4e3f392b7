package dev.daybreak.sql.declare;

import dev.daybreak.sql.problem.Code;

/** The code of every problem about a declaration and the object that it declares. */
public enum DriftCode implements Code {
    SCHEMA_DRIFT
}
