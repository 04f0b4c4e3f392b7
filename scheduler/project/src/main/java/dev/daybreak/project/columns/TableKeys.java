package dev.daybreak.project.columns;

import dev.daybreak.dqc.rule.Amount;
import dev.daybreak.dqc.rule.Comparison;
import dev.daybreak.dqc.rule.Condition;
import dev.daybreak.dqc.rule.Metric;
import dev.daybreak.dqc.rule.Rule;
import dev.daybreak.project.Project;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.table.TableSchema;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The columns that a project declares to tell a table's rows apart. Tables go by their names in the graph. */
public final class TableKeys {
    private TableKeys() {}

    /** The primary key, or else the first {@code unique} rule that names plain columns. None if there is neither. */
    public static List<String> of(Project project, TableName table, TableSchema schema) {
        return Stream.concat(
                        Stream.of(schema.primaryKey().stream().map(Column::name).toList()),
                        ofRules(project, table).stream())
                .filter(key -> !key.isEmpty()
                        && key.stream().allMatch(name -> schema.column(name).isPresent()))
                .findFirst()
                .orElse(List.of());
    }

    /** Those of the rules that forbid duplicates. */
    public static List<List<String>> ofRules(Project project, TableName table) {
        return project.graph().writers(table).stream()
                .flatMap(writer -> project.task(writer).options().checks().stream())
                .filter(check -> check.table()
                        .map(named ->
                                project.config().names().table(named.text()).equals(table))
                        .orElse(true))
                .flatMap(check -> check.rule().filter(TableKeys::forbidsDuplicates).stream())
                .map(rule -> Stream.concat(rule.metric().arguments().stream(), rule.groupBy().stream())
                        .map(column -> column.text().replace("`", "").toLowerCase(Locale.ROOT))
                        .distinct()
                        .toList())
                .toList();
    }

    /** A key that a user has named, in lower case. Throws if the table lacks one of its columns. */
    public static List<String> checked(List<String> key, TableSchema schema) {
        List<String> known = schema.allColumns().stream().map(Column::name).toList();
        return key.stream()
                .map(name -> schema.column(name.strip())
                        .orElseThrow(() -> new DaybreakException(
                                ErrorCode.UNKNOWN_COLUMN,
                                "--key names " + name + ", but " + schema.name() + " has no such column"
                                        + Suggestions.didYouMean(name, known)))
                        .name())
                .distinct()
                .toList();
    }

    private static boolean forbidsDuplicates(Rule rule) {
        return rule.metric().kind() == Metric.Kind.DUPLICATE_COUNT
                && rule.condition() instanceof Condition.Bounded bounded
                && bounded.bounds().stream()
                        .anyMatch(bound -> bound.operand() instanceof Amount amount
                                && amount.value().signum() == 0
                                && (bound.comparison() == Comparison.EQUAL
                                        || bound.comparison() == Comparison.AT_MOST));
    }
}
