package dev.daybreak.scheduler.reader;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.daybreak.engine.workspace.ReaderWorkspace;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.Partition;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All rows of a table, or of the partitions that begin with some keys.
 *
 * @param partition such as {@code ds=20221001/venture=SG} or {@code ds=20221001}; empty for the whole table
 */
public record TableContents(TableName table, String partition) implements Question {

    @Override
    public String text() {
        return partition.isEmpty() ? table.toString() : table + "/" + partition;
    }

    @Override
    public Optional<LocalDate> bizdate() {
        return Optional.empty();
    }

    /** It is the SELECT that a person would write, so that it gives the same values. No variable is bound in it. */
    @Override
    public List<Statement> statements(ProjectConfig config, LocalDate today, ReaderWorkspace tables) {
        String name = Stream.of(table.toString().split("\\.", -1))
                .map(SyntaxFormat::backquoted)
                .collect(joining("."));
        String sql = "SELECT * FROM " + name + (partition.isEmpty() ? "" : " WHERE " + condition(tables));
        return Parser.parse(SourceText.of("", sql)).statements();
    }

    /** The text is compared with the stored partitions and not taken apart, since a value may hold a slash. */
    private String condition(ReaderWorkspace tables) {
        TableSchema schema = tables.schemas()
                .find(table)
                .orElseThrow(() -> new DaybreakException(ErrorCode.UNKNOWN_TABLE, "there is no table " + table));
        List<Partition> named = tables.partitions(schema).stream()
                .flatMap(TableContents::beginnings)
                .filter(keys -> keys.toString().equals(partition))
                .distinct()
                .toList();
        if (named.isEmpty()) {
            throw new DaybreakException(ErrorCode.UNKNOWN_PARTITION, table + " has no partition " + partition);
        }
        if (named.size() > 1) {
            throw new DaybreakException(
                    ErrorCode.INVALID_ARGUMENT,
                    "several partitions of " + table + " are written " + partition + "; choose one with a query");
        }
        Map<String, String> values = named.get(0).values();
        return schema.partitionColumns().stream()
                .filter(key -> values.containsKey(key.name()))
                .map(key -> equality(key, requireNonNull(values.get(key.name()))))
                .collect(joining(" AND "));
    }

    /** A large number would lose digits if it were compared with text. */
    private static String equality(Column key, String value) {
        return SyntaxFormat.backquoted(key.name()) + " = "
                + (key.type().isInteger() ? Long.parseLong(value) : SyntaxFormat.string(value));
    }

    /** Its first key, its first two, and so on. */
    private static Stream<Partition> beginnings(Partition whole) {
        List<Map.Entry<String, String>> keys = List.copyOf(whole.values().entrySet());
        return IntStream.rangeClosed(1, keys.size())
                .mapToObj(count -> new Partition(ImmutableMap.copyOf(keys.subList(0, count))));
    }
}
