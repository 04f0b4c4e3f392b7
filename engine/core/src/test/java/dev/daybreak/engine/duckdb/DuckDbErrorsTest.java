package dev.daybreak.engine.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class DuckDbErrorsTest {
    @Test
    void aBadValueThatReadsLikeAFatalErrorDoesNotEndTheDatabase() throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = database.createStatement()) {
            SQLException error = catchThrowableOfType(
                    SQLException.class, () -> statement.execute("SELECT CAST('FATAL Error: disk' AS INT)"));

            assertThat(error.getMessage()).contains("FATAL Error");
            assertThat(DuckDbErrors.isFatal(error)).isFalse();
        }
    }

    @Test
    void aFatalErrorDoes() {
        assertThat(DuckDbErrors.isFatal(new SQLException("FATAL Error: Failed: database has been invalidated")))
                .isTrue();
    }
}
