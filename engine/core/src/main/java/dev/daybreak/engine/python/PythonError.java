package dev.daybreak.engine.python;

import dev.daybreak.sql.problem.Code;

/** What can be wrong with a Python function. */
public enum PythonError implements Code {
    /** The interpreter cannot start, or the function cannot be loaded, raised, crashed or hung. */
    PYTHON_ERROR,
    UNKNOWN_RESOURCE,
    /** A wheel does not fit the interpreter, or another of the function's wheels. */
    INCOMPATIBLE_WHEEL,
    /** The kernel killed the function's process. The memory may be free again later. */
    OUT_OF_MEMORY;

    @Override
    public boolean retryable() {
        return this == OUT_OF_MEMORY;
    }
}
