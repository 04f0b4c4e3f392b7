package dev.daybreak.engine.contract;

import com.google.common.collect.Lists;
import dev.daybreak.engine.EngineSession;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs cases on an engine, many to a query, since each query costs Spark a tenth of a second. */
final class CaseRunner {
    static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");
    private static final int BATCH = 32;

    private final EngineSession session;
    private final Map<Case, String> outcomes = new LinkedHashMap<>();

    private record Printed(Case source, String sql, DataType type) {}

    private CaseRunner(EngineSession session) {
        this.session = session;
    }

    /** What each case gave, in the form of {@link Case#expected}. */
    static Map<Case, String> run(EngineSession session, List<Case> cases) {
        CaseRunner runner = new CaseRunner(session);
        List<Printed> together = new ArrayList<>();
        for (Case each : cases) {
            try {
                Printed query = runner.print(each);
                if (each.expectsFailure()) {
                    runner.execute(List.of(query));
                } else {
                    together.add(query);
                }
            } catch (DaybreakException e) {
                runner.failed(each, e);
            }
        }
        together.stream()
                .collect(Collectors.groupingBy(Printed::type, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(sameType -> Lists.partition(sameType, BATCH).forEach(runner::execute));
        return runner.outcomes;
    }

    private Printed print(Case each) {
        Resolver resolver = new Resolver(new ProjectNames(Set.of()), ZONE, Clock.systemUTC());
        List<Plan> plans = Parser.parse(SourceText.of("case.sql", each.sql())).statements().stream()
                .map(statement -> resolver.resolve(statement, new DeclaredSchemas()))
                .toList();
        Relation relation = ((Plan.Query) plans.get(plans.size() - 1)).rows();
        String sql = session.print(relation, scan -> {
            throw new AssertionError("a case reads no table");
        });
        return new Printed(each, sql, relation.fields().get(0).type());
    }

    /** Runs cases of one type. One that fails is found by halving. */
    private void execute(List<Printed> batch) {
        String sql = IntStream.range(0, batch.size())
                .mapToObj(i -> "SELECT %d, c FROM (%s) AS q(c)"
                        .formatted(i, batch.get(i).sql()))
                // The hint has Spark run one task, instead of sending the whole plan to a task for each case.
                .collect(Collectors.joining(" UNION ALL ", "SELECT /*+ COALESCE(1) */ * FROM (", ") AS batch"));
        List<Column> columns = List.of(
                new Column("place", Primitive.INT),
                new Column("value", batch.get(0).type()));
        try {
            var rows = session.query(sql, columns, Integer.MAX_VALUE).values();
            for (int i = 0; i < batch.size(); i++) {
                Long place = (long) i;
                List<String> values = rows.stream()
                        .filter(row -> place.equals(row.get(0)))
                        .map(row -> Case.show(row.get(1)))
                        .toList();
                outcomes.put(batch.get(i).source(), values.size() == 1 ? values.get(0) : values.size() + " rows");
            }
        } catch (DaybreakException e) {
            if (batch.size() == 1) {
                failed(batch.get(0).source(), e);
            } else {
                Lists.partition(batch, (batch.size() + 1) / 2).forEach(this::execute);
            }
        }
    }

    private void failed(Case each, DaybreakException e) {
        outcomes.put(each, Case.failure(e.problem().code() + ": " + e.problem().message()));
    }
}
