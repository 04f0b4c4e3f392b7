package dev.daybreak.app.cli;

import dev.daybreak.engine.EngineConfig;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.Privacy;
import dev.daybreak.engine.warehouse.Warehouse;
import dev.daybreak.project.Project;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.Secret;
import dev.daybreak.project.config.TimeZones;
import dev.daybreak.scheduler.Scheduler;
import dev.daybreak.scheduler.housekeeping.Housekeeper;
import dev.daybreak.scheduler.operation.Operations;
import dev.daybreak.scheduler.query.InstanceQueries;
import dev.daybreak.scheduler.query.StateQueries;
import dev.daybreak.scheduler.queue.WorkQueue;
import dev.daybreak.scheduler.state.StateDatabase;
import dev.daybreak.scheduler.verify.Verification;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Wires a project's state database, warehouse and engines together. Each starts when a command first asks for it. */
public final class Services implements AutoCloseable {
    private final ProjectConfig config;
    private final Clock clock;
    private final List<Path> otherFolders = new ArrayList<>();
    private @Nullable StateDatabase state;
    private @Nullable Warehouse warehouse;
    private @Nullable Engines engines;

    private Services(ProjectConfig config, Clock clock) {
        this.config = config;
        this.clock = clock;
    }

    public static Services open(Invocation invocation) {
        return new Services(invocation.config(), invocation.clock());
    }

    /** For commands that would mislead if, in the wrong folder, they succeeded on a new and empty state. */
    public static Services openExisting(Invocation invocation) {
        Services services = open(invocation);
        if (!services.hasState()) {
            throw new DaybreakException(
                    ErrorCode.USAGE, "nothing has run in " + invocation.directory() + " yet, so it has no tables");
        }
        return services;
    }

    /** Lets the engines read one more folder, which the user has named. Call it before they start. */
    public Services alsoReading(Path folder) {
        otherFolders.add(folder);
        return this;
    }

    public ProjectConfig config() {
        return config;
    }

    /** False until something has run. A command that only reads need not create a database to find it empty. */
    public boolean hasState() {
        return config.state().isPresent() || StateDatabase.hasEmbedded(config.directory());
    }

    public synchronized StateDatabase state() {
        if (state == null) {
            Privacy.protectEntrance(config.home(), config.group());
            // The group may read the mails and spill its own queries, but has no say over tokens or the state.
            Stream.of("mail", "spill")
                    .map(config.home()::resolve)
                    .filter(Files::isDirectory)
                    .forEach(folder -> Privacy.protect(folder, config.group()));
            state = StateDatabase.open(config.directory(), config.state());
            TimeZones.remember(config);
        }
        return state;
    }

    public synchronized Warehouse warehouse() {
        if (warehouse == null) {
            Optional<Path> stateFolder = config.state().isPresent() ? Optional.empty() : Optional.of(config.home());
            warehouse = Warehouse.open(config.warehouse(), state().dataSource(), stateFolder, clock);
            // Only now is the folder known to be this project's.
            Privacy.protect(warehouse.root(), config.group());
        }
        return warehouse;
    }

    public synchronized Engines engines() {
        if (engines == null) {
            List<Path> folders = new ArrayList<>(List.of(warehouse().root(), config.directory()));
            folders.addAll(config.allowedFolders());
            folders.addAll(otherFolders);
            engines = new Engines(new EngineConfig(
                    folders,
                    config.home().resolve("spill"),
                    config.timezone(),
                    config.limits().memoryBytes(),
                    config.sparkRemote().map(Secret::reveal)));
        }
        return engines;
    }

    public StateQueries queries() {
        return StateQueries.of(state(), clock);
    }

    /** Ends what dead processes have left, so that none of their work counts as running. */
    public void takeOverFromTheDead() {
        WorkQueue.of(state(), clock).takeover().fromDeadNodes();
    }

    public InstanceQueries liveInstances() {
        takeOverFromTheDead();
        return queries().instances();
    }

    public Operations operations() {
        return new Operations(config, state(), warehouse(), engines(), clock);
    }

    public Verification verification() {
        return new Verification(state(), warehouse(), engines());
    }

    public Housekeeper housekeeper() {
        return new Housekeeper(state(), warehouse(), engines(), clock);
    }

    /** The caller closes it, before closing this. */
    public Scheduler scheduler(Project project) {
        return Scheduler.open(project, state(), warehouse(), engines(), clock);
    }

    @Override
    public synchronized void close() {
        try {
            if (engines != null) {
                engines.close();
            }
        } finally {
            if (state != null) {
                state.close();
            }
        }
    }
}
