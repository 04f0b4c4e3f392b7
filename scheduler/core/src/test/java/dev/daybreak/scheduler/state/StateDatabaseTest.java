package dev.daybreak.scheduler.state;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.scheduler.loop.Loops;
import dev.daybreak.scheduler.loop.Subscription;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class StateDatabaseTest {
    @Test
    void refusesStateWrittenByANewerVersion() {
        StateAddress address = TestDatabases.freshAddress();
        try (StateDatabase state = StateDatabase.openExternal(address)) {
            state.dsl().execute("""
                    INSERT INTO flyway_schema_history
                    VALUES (99, '99', 'future', 'SQL', 'V99__future.sql', 1, 'daybreak', now(), 1, true)""");
        }

        assertThatThrownBy(() -> StateDatabase.openExternal(address))
                .isInstanceOf(StateUnavailableException.class)
                .hasMessageContaining("newer version of Daybreak (it has migration 99)");
    }

    @Test
    void migratesOnlyOnceNoOlderProcessIsRunning() throws SQLException {
        StateAddress address = TestDatabases.unmigratedAddress();
        var database = new DirectConnections(() -> address);
        Migrations.apply(database, 4);

        try (Connection older = database.getConnection()) {
            DSL.using(older).execute("""
                    INSERT INTO node (host, pid, session_pid, lease_until, started_at)
                    VALUES ('running', 7, pg_backend_pid(), now() + interval '1 hour', now()),
                           ('killed', 8, 0, now() + interval '1 hour', now())""");
            assertThatThrownBy(() -> StateDatabase.openExternal(address))
                    .isInstanceOf(StateUnavailableException.class)
                    .hasMessageEndingWith("an older version of Daybreak is using it; first stop process 7@running");
            DSL.using(older).execute("DELETE FROM node WHERE host = 'running'");
        }

        try (StateDatabase state = StateDatabase.openExternal(address)) {
            assertThat(state.dsl().fetchCount(DSL.table("table_write"))).isZero();
        }
    }

    @Test
    void leavesASchemaWithOtherTablesAloneAndUsesOneOfItsOwn() throws SQLException {
        StateAddress shared = TestDatabases.unmigratedAddress();
        try (Connection connection = new DirectConnections(() -> shared).getConnection()) {
            DSL.using(connection).execute("CREATE TABLE orders (id int); CREATE SCHEMA own");
        }

        assertThatThrownBy(() -> StateDatabase.openExternal(shared)).hasMessageContaining("?currentSchema=NAME");
        var own = new StateAddress(shared.url() + "&currentSchema=own", shared.user(), shared.password());
        try (StateDatabase state = StateDatabase.openExternal(own)) {
            assertThat(state.dsl().fetchCount(ALERT)).isZero();
        }
    }

    @Test
    void namesTheDatabaseButNotThePasswordWhenLoginFails() {
        StateAddress address = TestDatabases.freshAddress();
        var wrong = new StateAddress(address.url() + "&password=hunter2", address.user(), null);

        assertThatThrownBy(() -> StateDatabase.openExternal(wrong))
                .isInstanceOf(StateUnavailableException.class)
                .hasMessageContainingAll("jdbc:postgresql://127.0.0.1", "password authentication failed")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void noTransactionMayStandStillForEver() {
        try (StateDatabase state = TestDatabases.fresh()) {
            assertThat(state.dsl().fetchValue("SHOW idle_in_transaction_session_timeout"))
                    .isEqualTo("1min");
        }
    }

    @Test
    void refusesAUrlOfAnotherDatabase() {
        assertThatThrownBy(() -> StateDatabase.openExternal(new StateAddress("jdbc:mysql://u:pw@127.0.0.1/x", "", "")))
                .hasMessage("state.url must look like jdbc:postgresql://host:5432/database,"
                        + " but is jdbc:mysql://127.0.0.1/x");
    }

    @Test
    @SuppressWarnings("try")
    void listenersHearOnlyCommitsAndAreToldOfAGap() throws InterruptedException {
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        try (StateDatabase state = TestDatabases.fresh();
                Subscription subscription =
                        Subscription.open(new Loops(alert -> {}, Clock.systemUTC()), state, "news", heard::add)) {
            assertThatThrownBy(() -> state.dsl().transaction(tx -> {
                        StateDatabase.notify(tx.dsl(), "news", "undone");
                        throw new IllegalStateException("roll back");
                    }))
                    .hasMessage("roll back");
            StateDatabase.notify(state.dsl(), "news", "first");
            assertThat(heard.poll(20, SECONDS)).isEqualTo("first");

            state.dsl().execute("""
                    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                    WHERE datname = current_database() AND query LIKE 'LISTEN%'""");
            assertThat(heard.poll(20, SECONDS)).isEmpty();
            StateDatabase.notify(state.dsl(), "news", "second");
            assertThat(heard.poll(20, SECONDS)).isEqualTo("second");
        }
    }
}
