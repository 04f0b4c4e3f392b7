package dev.daybreak.engine.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.sql.function.Dialect;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how many different values a column has, from two short runs of its rows that lie far apart. The fewer values
 * a column has, the more of them turn up in both runs. A column that is stored in order has none in both, and then the
 * share of different values within the runs gives the answer.
 *
 * <p>An estimate only steers the order of joins, so a poor one can cost time but cannot change a result. Files never
 * change, so estimates are remembered, within a bound. Safe to share between threads.
 */
final class DistinctCounts {
    private static final int MOST_ROWS_IN_A_RUN = 16_384;
    private static final int ESTIMATES_REMEMBERED = 5_000;

    // The distance is no simple fraction, so that in partitions of equal size the runs do not start at the same row.
    private static final double FIRST_RUN_AT = 0.2;
    private static final double SECOND_RUN_AT = 0.7236;

    /** The column by which DuckDB numbers a file's rows, unless the file has one of that name. */
    private static final String ROW_NUMBER = "file_row_number";

    private record Run(Path file, long firstRow, long rows) {}

    /** What decides an estimate. */
    private record Question(Run first, Run second, long rows, FileColumn column) {}

    private final Cache<Question, Long> remembered = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(ESTIMATES_REMEMBERED)
            .build();

    /** The estimates for some columns of a table whose number of rows is known. There are none if a file cannot be read. */
    Map<FileColumn, Long> estimate(TableFiles table, Set<FileColumn> columns, Runner runner) {
        if (table.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase(ROW_NUMBER))) {
            return Map.of();
        }
        Run first = runAt(FIRST_RUN_AT, table);
        Run second = runAt(SECOND_RUN_AT, table);
        long rows = table.knownRows();
        List<Question> questions = columns.stream()
                .map(column -> new Question(first, second, rows, column))
                .toList();
        Map<Question, Long> answers = new HashMap<>(remembered.getAllPresent(questions));
        List<Question> open = questions.stream()
                .filter(question -> !answers.containsKey(question))
                .toList();
        if (!open.isEmpty()) {
            answers.putAll(measure(table, open, runner));
            remembered.putAll(answers);
        }
        Map<FileColumn, Long> estimates = new HashMap<>();
        answers.forEach((question, count) -> estimates.put(question.column(), count));
        return estimates;
    }

    private static Run runAt(double fraction, TableFiles table) {
        long rows = table.knownRows();
        long row = (long) (rows * fraction);
        int file = 0;
        while (row >= table.contents().get(file).rows()) {
            row -= table.contents().get(file).rows();
            file++;
        }
        long inFile = table.contents().get(file).rows();
        long length = Math.min(Math.min(MOST_ROWS_IN_A_RUN, inFile), Math.max(1, rows / 4));
        return new Run(table.files().get(file), Math.min(row, inFile - length), length);
    }

    /** The questions differ only in their columns. */
    private static Map<Question, Long> measure(TableFiles table, List<Question> questions, Runner runner) {
        String hashes = questions.stream()
                .map(question ->
                        "hash(" + Dialect.DUCKDB.quote(question.column().name()) + ")")
                .collect(joining(", ", "[", "]"));
        String sql = """
                SELECT place, count(*) FILTER (WHERE runs <> 2), count(*) FILTER (WHERE runs <> 1), count(*) FILTER (WHERE runs = 3)
                FROM (SELECT place, bit_or(run) AS runs FROM (%s UNION ALL %s) GROUP BY place, value)
                GROUP BY place""".formatted(
                        valuesIn(questions.get(0).first(), 1, table, hashes, questions.size()),
                        valuesIn(questions.get(0).second(), 2, table, hashes, questions.size()));
        Map<Question, Long> answers = new HashMap<>();
        try {
            for (List<@Nullable Object> row : runner.run(sql).rows()) {
                Question question = questions.get((int) number(row, 0));
                answers.put(question, estimate(question, number(row, 1), number(row, 2), number(row, 3)));
            }
        } catch (SQLException unreadable) {
            // If the query itself needs the same rows, it fails too, and its error is traced to the file.
        }
        return answers;
    }

    private static String valuesIn(Run run, int number, TableFiles table, String hashes, int columns) {
        String file = DuckDbSql.scan(new TableFiles(table.columns(), List.of(run.file()), table.uniform()));
        return "SELECT " + number + " AS run, unnest(range(" + columns + ")) AS place, unnest(" + hashes
                + ") AS value FROM " + file + " WHERE " + ROW_NUMBER + " BETWEEN " + run.firstRow() + " AND "
                + (run.firstRow() + run.rows() - 1);
    }

    private static long estimate(Question question, long inFirst, long inSecond, long inBoth) {
        double sampled = question.first().rows() + question.second().rows();
        double ifStoredInOrder = question.rows() * ((inFirst + inSecond) / sampled);
        double byRecapture = inBoth == 0 ? Double.POSITIVE_INFINITY : (double) inFirst * inSecond / inBoth;
        return Math.max(1, Math.round(Math.min(ifStoredInOrder, byRecapture)));
    }

    private static long number(List<@Nullable Object> row, int column) {
        return ((Number) requireNonNull(row.get(column))).longValue();
    }
}
