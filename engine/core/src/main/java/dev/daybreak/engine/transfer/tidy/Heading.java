package dev.daybreak.engine.transfer.tidy;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.daybreak.engine.transfer.stage.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows above a file's data, without the empty ones: titles, the header, and further header rows. They are kept so
 * that they can be recognised when they come again, in a file that is several exports joined together.
 *
 * @param labels the header's cells; none if there is no header
 * @param below further rows of the header, such as units
 */
public record Heading(List<Row> titles, List<String> labels, List<Row> below) {
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

    /** @param headerLine 0 if columns go by position, and the fullest of the rows is taken for the header */
    public static Heading of(List<Row> aboveData, long headerLine) {
        List<Row> rows = aboveData.stream().filter(row -> row.filled() > 0).toList();
        return rows.stream()
                .filter(row -> headerLine == 0 || row.line() == headerLine)
                .max(Comparator.comparingInt(Row::filled))
                .map(header -> new Heading(
                        rows.subList(0, rows.indexOf(header)),
                        IntStream.range(0, header.width())
                                .mapToObj(header::text)
                                .toList(),
                        rows.subList(rows.indexOf(header) + 1, rows.size())))
                .orElse(new Heading(List.of(), List.of(), List.of()));
    }

    /** The labels without letter case, spaces and punctuation. */
    public List<String> essences() {
        return labels.stream()
                .filter(label -> !label.isEmpty())
                .map(Names::essence)
                .toList();
    }

    /** For each label, its column in a row, or -1. Labels that differ only in spelling are taken in their order. */
    List<Integer> positionsIn(Row row) {
        List<String> cells = new ArrayList<>(
                IntStream.range(0, row.width()).mapToObj(row::text).toList());
        List<String> essences =
                new ArrayList<>(cells.stream().map(Names::essence).toList());
        List<Integer> positions = new ArrayList<>();
        for (String label : labels) {
            int position = cells.contains(label) ? cells.indexOf(label) : essences.indexOf(Names.essence(label));
            positions.add(position);
            if (position >= 0) {
                cells.set(position, "\0");
                essences.set(position, "\0");
            }
        }
        return positions;
    }

    /** Titles of two exports differ in their dates and numbers, or in the name of a region at one end. */
    boolean isTitle(Row row) {
        String words = wordsOf(row);
        return titles.stream().filter(title -> title.filled() == row.filled()).anyMatch(title -> {
            String own = wordsOf(title);
            int half = (own.length() + 1) / 2;
            return own.length() < 4
                    ? own.equals(words) && (!own.isEmpty() || title.text(0).equals(row.text(0)))
                    : words.startsWith(own.substring(0, half)) || words.endsWith(own.substring(own.length() - half));
        });
    }

    boolean isBelowHeader(Row row) {
        return below.stream().anyMatch(own -> essencesOf(own).equals(essencesOf(row)));
    }

    private static String wordsOf(Row row) {
        return DIGITS.removeFrom(texts(row).map(Names::essence).collect(joining()));
    }

    private static List<String> essencesOf(Row row) {
        return texts(row).map(Names::essence).sorted().toList();
    }

    private static Stream<String> texts(Row row) {
        return IntStream.range(0, row.width()).mapToObj(row::text).filter(text -> !text.isEmpty());
    }
}
