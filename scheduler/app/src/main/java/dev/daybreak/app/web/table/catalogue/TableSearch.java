package dev.daybreak.app.web.table.catalogue;

import static java.util.Comparator.comparingInt;

import dev.daybreak.sql.table.Column;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the tables that have every word somewhere in their name, their comment or their columns. Words are sought as
 * substrings, since Chinese is written without spaces.
 */
final class TableSearch {
    private static final int TABLE_WEIGHT = 3;

    /** How well a word fits a table or a column. */
    private enum Fit {
        NONE(0),
        IN_COMMENT(3),
        IN_NAME(4),
        WHOLE_COMMENT(5),
        WORD_OF_NAME(6),
        WHOLE_NAME(8);

        private final int points;

        Fit(int points) {
            this.points = points;
        }
    }

    /** A name and a comment, folded once for all searches. */
    private record Label(String name, String comment) {
        static Label of(String name, String comment) {
            return new Label(SearchWords.folded(name), SearchWords.folded(comment));
        }

        Fit fit(String word) {
            if (name.contains(word)) {
                boolean isWord = ("_" + name.replace('.', '_') + "_").contains("_" + word + "_");
                return name.equals(word) ? Fit.WHOLE_NAME : isWord ? Fit.WORD_OF_NAME : Fit.IN_NAME;
            }
            return comment.equals(word) ? Fit.WHOLE_COMMENT : comment.contains(word) ? Fit.IN_COMMENT : Fit.NONE;
        }
    }

    private record Indexed(CatalogueEntry table, Label label, List<Column> columns, List<Label> columnLabels) {}

    private record Scored<T>(T found, int points) {
        /** Equals keep their order. */
        static <T> List<T> bestFirst(Stream<Scored<T>> scored) {
            return scored.sorted(comparingInt(each -> -each.points()))
                    .map(Scored::found)
                    .toList();
        }
    }

    private final List<Indexed> tables;

    TableSearch(Collection<CatalogueEntry> entries) {
        this.tables = entries.stream().map(TableSearch::index).toList();
    }

    List<TableMatch> find(SearchWords words) {
        return Scored.bestFirst(tables.stream().flatMap(table -> score(table, words.words()).stream()));
    }

    /** Each word counts where it fits best. Words that meet in one column count for more than scattered ones. */
    private static Optional<Scored<TableMatch>> score(Indexed table, List<String> words) {
        int total = 0;
        int[] ofColumns = new int[table.columns().size()];
        for (String word : words) {
            int best = TABLE_WEIGHT * table.label().fit(word).points;
            for (int i = 0; i < ofColumns.length; i++) {
                int points = table.columnLabels().get(i).fit(word).points;
                ofColumns[i] += points;
                best = Math.max(best, points);
            }
            if (best == 0) {
                return Optional.empty();
            }
            total += best;
        }
        List<Column> columns = Scored.bestFirst(IntStream.range(0, ofColumns.length)
                .filter(i -> ofColumns[i] > 0)
                .mapToObj(i -> new Scored<>(table.columns().get(i), ofColumns[i])));
        int together = IntStream.of(ofColumns).max().orElse(0);
        // The bonus stays too small to lift a table over one whose words fit better.
        return Optional.of(new Scored<>(new TableMatch(table.table(), columns), total * 100 + together));
    }

    private static Indexed index(CatalogueEntry table) {
        List<Column> columns = table.columns();
        return new Indexed(
                table,
                Label.of(table.name().toString(), table.comment()),
                columns,
                columns.stream()
                        .map(column -> Label.of(column.name(), column.comment()))
                        .toList());
    }
}
