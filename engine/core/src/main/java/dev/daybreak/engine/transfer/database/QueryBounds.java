package dev.daybreak.engine.transfer.database;

import dev.daybreak.sql.table.Column;
import java.util.Optional;

/**
 * The range of one column's values that an incremental load wants from its query. Both ends are included, and an empty
 * end is open.
 *
 * @param column the table's column, which tells which of the query's is meant
 * @param lower a {@code Long}, a {@code LocalDate}, or a {@code LocalDateTime} in the project's zone
 */
public record QueryBounds(Column column, Optional<Object> lower, Optional<Object> upper) {}
