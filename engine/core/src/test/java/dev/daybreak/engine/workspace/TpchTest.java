package dev.daybreak.engine.workspace;

import static dev.daybreak.sql.type.DataType.Primitive.DATE;
import static dev.daybreak.sql.type.DataType.Primitive.DOUBLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import dev.daybreak.engine.Rows;
import dev.daybreak.sql.flow.ColumnFlow;
import dev.daybreak.sql.flow.Influence;
import dev.daybreak.sql.flow.TableColumn;
import dev.daybreak.sql.plan.Assignment;
import dev.daybreak.sql.plan.Expr;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Plan;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Statement;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 queries, unedited, against the answers that ship with the generator. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TpchTest {
    private static final double SCALE_OF_THE_ANSWERS = 0.01;

    /** The answers round averages to two places. */
    private static final double ROUNDING = 0.005;

    private final TestWarehouse warehouse = new TestWarehouse();

    @BeforeAll
    void load() throws IOException {
        for (TpchTable<?> table : TpchTable.getTables()) {
            load(table);
        }
    }

    static IntStream queries() {
        return IntStream.rangeClosed(1, 22);
    }

    @ParameterizedTest
    @MethodSource("queries")
    void givesThePublishedAnswer(int query) throws IOException {
        List<String> expected =
                resource("q" + query + ".result").lines().skip(1).toList();
        Rows rows = Rows.NONE;
        try (Workspace workspace = warehouse.begin()) {
            for (Statement statement : TestWarehouse.parse(resource("q" + query + ".sql"))) {
                rows = workspace.execute(statement).rows();
            }
        }
        assertThat(rows.values()).hasSameSizeAs(expected);
        for (int row = 0; row < expected.size(); row++) {
            List<String> answer = cells(expected.get(row));
            assertThat(rows.values().get(row)).hasSameSizeAs(answer);
            for (int column = 0; column < answer.size(); column++) {
                Object value = rows.values().get(row).get(column);
                if (value instanceof Number number) {
                    assertThat(number.doubleValue())
                            .isCloseTo(Double.parseDouble(answer.get(column)), within(ROUNDING));
                } else {
                    assertThat(String.valueOf(value).strip())
                            .isEqualTo(answer.get(column).strip());
                }
            }
        }
    }

    /** For each column of the result, all columns that its flow does not name are spoilt at once. */
    @ParameterizedTest
    @MethodSource("queries")
    void aColumnThatLineageDoesNotNameCannotChangeTheResult(int query) throws IOException {
        List<Statement> script = TestWarehouse.parse(resource("q" + query + ".sql"));
        try (Workspace workspace = warehouse.begin()) {
            Statement select = script.stream()
                    .filter(Command.Select.class::isInstance)
                    .findFirst()
                    .orElseThrow();
            script.subList(0, script.indexOf(select)).forEach(workspace::execute);
            Relation rows = ((Plan.Query) workspace.resolver().resolve(select, workspace.schemas())).rows();
            ColumnFlow flow = ColumnFlow.of(rows);
            Rows whole = workspace.query(rows, scan -> Slice.VISIBLE);

            for (int i = 0; i < rows.fields().size(); i++) {
                Set<TableColumn> named = Sets.union(flow.columns().get(i), flow.rows()).stream()
                        .map(Influence::source)
                        .collect(toSet());
                Rows spoilt = workspace.query(withNullsOutside(named, rows), scan -> Slice.VISIBLE);
                assertThat(column(spoilt, i))
                        .as(rows.fields().get(i).name())
                        .containsExactlyInAnyOrderElementsOf(column(whole, i));
            }
            // The experiment can tell: without any of the named columns, a result that is not NULL is another.
            if (whole.values().get(0).get(0) != null) {
                assertThat(workspace
                                .query(withNullsOutside(Set.of(), rows), scan -> Slice.VISIBLE)
                                .values())
                        .isNotEqualTo(whole.values());
            }
        }
    }

    private static Relation withNullsOutside(Set<TableColumn> kept, Relation rows) {
        return Trees.rewrite(rows, relation -> {
            if (!(relation instanceof Relation.Scan scan)) {
                return relation;
            }
            List<Field> stored = scan.fields().stream()
                    .map(field -> new Field(field.id() + 100_000, field.name(), field.type()))
                    .toList();
            return new Relation.Project(
                    new Relation.Scan(scan.id(), scan.table(), stored, scan.position()),
                    Streams.zip(
                                    scan.fields().stream(),
                                    stored.stream(),
                                    (field, source) -> new Assignment(
                                            field,
                                            kept.contains(new TableColumn(
                                                            scan.table().name(), field.name()))
                                                    ? source.ref()
                                                    : new Expr.Constant(field.type(), null)))
                            .toList());
        });
    }

    private static List<String> column(Rows rows, int index) {
        return rows.values().stream().map(row -> String.valueOf(row.get(index))).toList();
    }

    private <E extends TpchEntity> void load(TpchTable<E> table) throws IOException {
        List<String> lines = new ArrayList<>();
        lines.add(table.getColumns().stream().map(TpchColumn::getColumnName).collect(joining(",")));
        for (E row : table.createGenerator(SCALE_OF_THE_ANSWERS, 1, 1)) {
            lines.add(cells(row.toLine()).stream().collect(joining("\",\"", "\"", "\"")));
        }
        Path file = Files.write(warehouse.project().resolve(table.getTableName() + ".csv"), lines);
        String columns = table.getColumns().stream()
                .map(column -> column.getColumnName() + " " + type(column))
                .collect(joining(", "));
        warehouse.run("CREATE TABLE %1$s (%2$s); LOAD INTO TABLE %1$s FROM LOCATION '%3$s'"
                .formatted(table.getTableName(), columns, file.getFileName()));
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER, INTEGER -> "BIGINT";
            case DOUBLE -> "DECIMAL(15,2)";
            case DATE -> "DATE";
            case VARCHAR -> "STRING";
        };
    }

    private static List<String> cells(String line) {
        return Splitter.on('|').splitToList(line.replaceFirst("\\|$", ""));
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(TpchTable.class, "queries/" + name), UTF_8);
    }
}
