package dev.daybreak.scheduler.housekeeping;

import static dev.daybreak.migrations.jooq.Tables.ALERT;
import static dev.daybreak.migrations.jooq.Tables.ATTEMPT;
import static dev.daybreak.migrations.jooq.Tables.TASK_INSTANCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.warehouse.TestClock;
import dev.daybreak.engine.warehouse.Transaction;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.ConfigLoader;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.scheduler.BreakingClock;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.state.TestDatabases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HousekeeperTest {
    private final TestClock clock = new TestClock();
    private final StateDatabase state = TestDatabases.fresh();

    @TempDir
    Path project;

    @AfterEach
    void close() {
        state.close();
    }

    @Test
    void removesOldInstancesButNoneThatIsStillNeeded() {
        long done = instance("done");
        long awaited = instance("awaited");
        long waiting = instance("waiting");
        long held = instance("held");
        state.dsl().execute("""
                INSERT INTO work (request_id, instance_id, ordinal, priority, owners, not_before, awaits_input)
                VALUES (0, ?, 0, 0, '{}', now(), false)""", waiting);
        state.dsl().execute("INSERT INTO work_edge SELECT id, ?, true FROM work", awaited);
        state.dsl().execute("INSERT INTO held_data VALUES (?, 0, ?, '{}', now())", held, emptyChangeSet());
        attempt(done);
        clock.advance(Duration.ofDays(400));
        assertThat(housekeeper().run(config()).instances()).isZero();

        clock.advance(Duration.ofSeconds(1));

        assertThat(housekeeper().run(config()).instances()).isEqualTo(1);
        assertThat(state.dsl().fetchValues(TASK_INSTANCE.TASK)).containsExactlyInAnyOrder("awaited", "waiting", "held");
    }

    @Test
    void removesOldLogsAndMailsAndKeepsHowTheAttemptEnded() throws IOException {
        attempt(instance("task"));
        Path mail = Files.createDirectories(project.resolve(".daybreak/mail"));
        Files.setLastModifiedTime(Files.createFile(mail.resolve("old.eml")), FileTime.from(clock.instant()));
        clock.advance(Duration.ofDays(31));
        Files.setLastModifiedTime(Files.createFile(mail.resolve("new.eml")), FileTime.from(clock.instant()));

        housekeeper().run(config());

        assertThat(state.dsl().fetchValue(ATTEMPT.LOG)).contains("removed");
        assertThat(state.dsl().fetchValue(ATTEMPT.MESSAGE)).isEqualTo("it failed");
        assertThat(Disk.list(mail)).containsExactly(mail.resolve("new.eml"));
    }

    @Test
    void tellsThePlannerHowLargeTheTablesAre() {
        instance("one");
        instance("another");

        assertThat(housekeeper().run(config()).failures()).isEmpty();

        assertThat(state.dsl().fetchValue("select reltuples::int from pg_class where relname = 'task_instance'"))
                .isEqualTo(2);
    }

    @Test
    void oneProcessTakesEachRound() {
        assertThat(housekeeper().runIfDue(config())).isEmpty();
        clock.advance(Housekeeper.PERIOD);

        assertThat(housekeeper().runIfDue(config())).isPresent();
        assertThat(housekeeper().runIfDue(config())).isEmpty();
    }

    @Test
    void anErrorInOneStepIsAlertedAndTheOthersGoOn() {
        var broken = new BreakingClock();
        Warehouse warehouse = Warehouse.open(config().warehouse(), state.dataSource(), Optional.empty(), broken);
        Engines engines = new Engines(new EngineConfig(List.of(project), project.resolve("spill"), ZoneOffset.UTC));
        instance("old");
        clock.advance(config().retention().history().plusDays(1));
        broken.breakFor(Thread.currentThread().getName());

        Housekeeper.Round round = new Housekeeper(state, warehouse, engines, clock).run(config());

        assertThat(round.failures()).contains("deleting old files failed: LinkageError: a class is missing");
        assertThat(round.instances()).isEqualTo(1);
        assertThat(state.dsl().fetchValues(ALERT.TITLE)).containsExactly("housekeeping failed");
    }

    private ProjectConfig config() {
        return ConfigLoader.load(project);
    }

    private Warehouse warehouse() {
        return Warehouse.open(config().warehouse(), state.dataSource(), Optional.empty(), clock);
    }

    private Housekeeper housekeeper() {
        Engines engines = new Engines(new EngineConfig(List.of(project), project.resolve("spill"), ZoneOffset.UTC));
        return new Housekeeper(state, warehouse(), engines, clock);
    }

    private String emptyChangeSet() {
        try (Transaction transaction = warehouse().begin()) {
            return transaction.finish("held", Optional.empty()).toJson();
        }
    }

    private long instance(String task) {
        return state.dsl()
                .insertInto(TASK_INSTANCE)
                .set(TASK_INSTANCE.TASK, task)
                .set(TASK_INSTANCE.BIZDATE, LocalDate.of(2022, 10, 1))
                .set(TASK_INSTANCE.SLOT, InstanceKey.WHOLE_DAY)
                .set(TASK_INSTANCE.SCHEDULED_AT, clock.instant())
                .returningResult(TASK_INSTANCE.ID)
                .fetchSingle()
                .value1();
    }

    private void attempt(long instance) {
        state.dsl().execute("""
                INSERT INTO attempt (instance_id, number, request_id, node_id, node_name, ending, message, log, started_at, finished_at)
                SELECT id, 1, 0, 0, 'node', 'FAILED', 'it failed', 'a long log', scheduled_at, scheduled_at FROM task_instance WHERE id = ?""", instance);
    }
}
