package dev.daybreak.project;

import dev.daybreak.sql.lineage.TableUse;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.QualifiedName;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reports two names that would clash in the warehouse. In the project {@code shop}, MaxCompute takes {@code
 * shop.sales.t} and {@code sales.default.t} for two tables, but the warehouse would store both as {@code sales.t}.
 */
final class NamespaceCheck {
    private final ProjectNames names;
    private final Map<TableName, QualifiedName> inOwnSchemas = new HashMap<>();

    NamespaceCheck(ProjectNames names, Stream<TableUse> namedInFull) {
        this.names = names;
        namedInFull.filter(this::isOwn).forEach(use -> inOwnSchemas.putIfAbsent(use.table(), use.name()));
    }

    List<Problem> problems(List<TableUse> namedInFull) {
        return namedInFull.stream()
                .filter(use -> !isOwn(use) && inOwnSchemas.containsKey(use.table()))
                .map(this::clash)
                .toList();
    }

    private Problem clash(TableUse use) {
        String message = "%s and %s would both be the table %s; rename one of them, or the schema"
                .formatted(use.name(), inOwnSchemas.get(use.table()), use.table());
        return use.name().error(ErrorCode.ALREADY_EXISTS, message).problem();
    }

    private boolean isOwn(TableUse use) {
        return names.prefixes().contains(use.name().parts().get(0));
    }
}
