package dev.daybreak.engine.workspace;

import static java.util.Objects.requireNonNullElseGet;

import dev.daybreak.engine.EngineSession;
import dev.daybreak.engine.Engines;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.StageTarget;
import dev.daybreak.engine.StagedFile;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.external.Relay;
import dev.daybreak.sql.plan.Growth;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs one query. That takes one leg, unless the query is for Spark and calls users' functions, as {@link Relay} explains.
 *
 * @param tables what each scan of a table reads
 */
record Legs(
        Sessions sessions,
        Inputs inputs,
        WorkspaceOptions options,
        Supplier<Path> scratch,
        Function<Relation.Scan, TableFiles> tables,
        Consumer<String> sqlLog) {

    /** @param query is given the session and the SQL of the last leg */
    <T> T run(Relation relation, BiFunction<EngineSession, String, T> query) {
        return run(relation, EngineSession::stage, query);
    }

    /** The engine's plan for each leg. None of them runs, so later ones are planned as if they read nothing. */
    List<String> explain(Relation relation) {
        List<String> plans = new ArrayList<>();
        Staging onlyExplained = (session, sql, target) -> {
            plans.add(session.explain(sql));
            return List.of();
        };
        plans.add(run(relation, onlyExplained, EngineSession::explain));
        return plans;
    }

    private interface Staging {
        List<StagedFile> stage(EngineSession session, String sql, StageTarget target);
    }

    private <T> T run(Relation relation, Staging staging, BiFunction<EngineSession, String, T> query) {
        if (options.engine().equals(Engines.DUCKDB)) {
            return run(new Relay.Leg(relation, true), tables, query);
        }
        Relay relay = Relay.of(relation);
        Map<Integer, TableFiles> handedOver = new HashMap<>();
        Function<Relation.Scan, TableFiles> files =
                scan -> requireNonNullElseGet(handedOver.get(scan.id()), () -> tables.apply(scan));
        for (Relay.Handover handover : relay.handovers()) {
            List<FileColumn> columns =
                    FileColumn.numbered(handover.scan().table().columns());
            StageTarget target = new StageTarget(scratch.get(), columns, List.of(), List.of());
            List<StagedFile> staged = run(handover.leg(), files, (session, sql) -> staging.stage(session, sql, target));
            handedOver.put(
                    handover.scan().id(),
                    new TableFiles(
                            columns, staged.stream().map(StagedFile::path).toList()));
        }
        return run(relay.last(), files, query);
    }

    private <T> T run(
            Relay.Leg leg, Function<Relation.Scan, TableFiles> files, BiFunction<EngineSession, String, T> query) {
        EngineSession engine = sessions.on(leg.local() ? Engines.DUCKDB : options.engine());
        // The files decide where the query runs. That session must also print it, since it may read them to do so.
        Map<Relation.Scan, TableFiles> chosen = new HashMap<>();
        Trees.scans(leg.rows()).forEach(scan -> chosen.computeIfAbsent(scan, files));
        boolean apart = options.apart() || inputs.hasHugeRows() || !Growth.isBounded(leg.rows());
        EngineSession session = apart ? engine.apart() : engine;
        String sql = session.print(leg.rows(), scan -> chosen.computeIfAbsent(scan, files));
        sqlLog.accept(sql);
        return inputs.reading(() -> query.apply(session, sql), new EngineParquetReader(options.engines()));
    }
}
