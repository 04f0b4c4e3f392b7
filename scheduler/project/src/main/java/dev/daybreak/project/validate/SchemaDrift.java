package dev.daybreak.project.validate;

import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.problem.Code;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.resolve.Schemas;
import dev.daybreak.sql.syntax.Span;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.table.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Compares a table's declaration with the stored table, which an edit of {@code CREATE TABLE IF NOT EXISTS} leaves as it was. */
record SchemaDrift(TableSchema declared, TableSchema stored, Span place) {

    private enum Drift implements Code {
        SCHEMA_DRIFT
    }

    static List<Problem> between(KnownTables known, Schemas warehouse) {
        List<Problem> problems = new ArrayList<>();
        known.standing()
                .forEach((name, create) -> known.schemas()
                        .find(name)
                        .filter(declared -> !create.external()
                                && !create.name().span().written().contains("$"))
                        .flatMap(declared -> warehouse
                                .find(name)
                                .map(stored -> new SchemaDrift(
                                        declared, stored, create.name().span())))
                        .ifPresent(drift -> problems.addAll(drift.problems())));
        return problems;
    }

    private List<Problem> problems() {
        if (!spelled(declared.partitionColumns()).equals(spelled(stored.partitionColumns()))) {
            return List.of(error("is partitioned by (" + spelled(stored.partitionColumns())
                    + "), which no ALTER can change; copy its rows into a new table, or drop it and backfill"));
        }
        List<Problem> problems = new ArrayList<>();
        List<String> mends = columnMends();
        if (!mends.isEmpty()) {
            problems.add(
                    error("has the columns (" + spelled(stored.columns()) + "); to match: " + String.join(" ", mends)));
        }
        if (!declared.lifecycleDays().equals(stored.lifecycleDays())) {
            String mend = alter(
                    declared.lifecycleDays().isPresent()
                            ? "SET LIFECYCLE " + declared.lifecycleDays().getAsInt()
                            : "DISABLE LIFECYCLE");
            problems.add(place.warning(
                    Drift.SCHEMA_DRIFT, "the stored " + stored.name() + " has another lifecycle; to match: " + mend));
        }
        return problems;
    }

    /** A column that is new at the place of one that is gone, with its type, is taken as renamed: that keeps the data. */
    private List<String> columnMends() {
        List<String> mends = new ArrayList<>();
        List<String> order = new ArrayList<>();
        for (int i = 0; i < stored.columns().size(); i++) {
            Column old = stored.columns().get(i);
            Column kept = declared.column(old.name()).orElse(null);
            Column inItsPlace =
                    i < declared.columns().size() ? declared.columns().get(i) : null;
            if (kept != null) {
                order.add(old.name());
                if (!kept.type().equals(old.type())) {
                    mends.add(alter("CHANGE COLUMN " + SyntaxFormat.name(old.name()) + " " + spelled(List.of(kept))));
                }
            } else if (inItsPlace != null
                    && inItsPlace.type().equals(old.type())
                    && stored.column(inItsPlace.name()).isEmpty()) {
                order.add(inItsPlace.name());
                mends.add(alter("RENAME COLUMN " + SyntaxFormat.name(old.name()) + " TO "
                        + SyntaxFormat.name(inItsPlace.name())));
            } else {
                mends.add(alter("DROP COLUMNS " + SyntaxFormat.name(old.name())));
            }
        }
        List<Column> added = declared.columns().stream()
                .filter(column -> !order.contains(column.name()))
                .toList();
        if (!added.isEmpty()) {
            mends.add(0, alter("ADD COLUMNS (" + spelled(added) + ")"));
            added.forEach(column -> order.add(column.name()));
        }
        if (!order.equals(declared.columns().stream().map(Column::name).toList())) {
            mends.add("INSERT goes by position, so put the declared columns in the order " + String.join(", ", order)
                    + ".");
        }
        return mends;
    }

    private Problem error(String difference) {
        return place.error(Drift.SCHEMA_DRIFT, "the stored " + stored.name() + " " + difference)
                .problem();
    }

    private String alter(String change) {
        return "ALTER TABLE " + stored.name() + " " + change + ";";
    }

    private static String spelled(List<Column> columns) {
        return columns.stream()
                .map(column -> SyntaxFormat.name(column.name()) + " " + column.type())
                .collect(Collectors.joining(", "));
    }
}
