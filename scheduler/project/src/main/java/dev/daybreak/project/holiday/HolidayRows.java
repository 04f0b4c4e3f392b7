package dev.daybreak.project.holiday;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.daybreak.project.config.Located;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the date and the kind in each line of the file. The names are for people, and are not read. */
record HolidayRows(String path, String text) {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');

    /** One line's cells, as yet unread. */
    record Row(Located date, String kind) {}

    private record Line(int number, List<String> cells) {
        String cell(int index) {
            return index < cells.size() ? cells.get(index) : "";
        }

        int column(String name) {
            return IntStream.range(0, cells.size())
                    .filter(index -> cells.get(index).equalsIgnoreCase(name))
                    .findFirst()
                    .orElse(-1);
        }

        boolean isHeader() {
            return column("date") >= 0 && column("kind") >= 0;
        }
    }

    /** A title may stand above the header. Without a header, the columns are in the usual order. */
    List<Row> rows() {
        Optional<DaybreakException> unreadable = Optional.empty();
        for (char delimiter : DELIMITERS) {
            List<Line> lines = new ArrayList<>();
            Optional<DaybreakException> fault = split(delimiter, lines);
            Optional<List<Row>> rows = belowHeader(lines).or(() -> withoutHeader(lines));
            if (rows.isPresent() && fault.isEmpty()) {
                return rows.get();
            }
            unreadable = rows.isPresent() ? fault : unreadable;
        }
        throw unreadable.orElseGet(
                () -> refusal(
                        1,
                        text.indexOf('\0') >= 0
                                ? "this is not CSV text; save it as CSV UTF-8"
                                : "expected the header date,kind,name, and below it lines such as 2022-10-03,holiday,National Day"));
    }

    private Optional<List<Row>> belowHeader(List<Line> lines) {
        return lines.stream()
                .takeWhile(line -> !isListing(line))
                .filter(Line::isHeader)
                .findFirst()
                .map(header -> rows(
                        lines.subList(lines.indexOf(header), lines.size()),
                        header.column("date"),
                        header.column("kind")));
    }

    private Optional<List<Row>> withoutHeader(List<Line> lines) {
        return lines.stream().findFirst().filter(HolidayRows::isListing).map(first -> rows(lines, 0, 1));
    }

    private static boolean isListing(Line line) {
        return DateSpellings.isDate(line.cell(0)) && !line.cell(1).isEmpty();
    }

    /** The header comes again where one year's list was pasted under another's. */
    private List<Row> rows(List<Line> lines, int dateColumn, int kindColumn) {
        return lines.stream()
                .filter(line -> line.column("date") != dateColumn || line.column("kind") != kindColumn)
                .map(line -> new Row(
                        at(line.number(), line.cell(dateColumn)),
                        line.cell(kindColumn).toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** Adds the lines that are not blank, up to a fault if there is one. */
    private Optional<DaybreakException> split(char delimiter, List<Line> lines) {
        // This turns the full-width commas, digits and spaces of a Chinese keyboard into plain ones.
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\p{Cf}", "");
        int next = 1;
        try {
            for (CsvRecord record : CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .commentStrategy(CommentStrategy.READ)
                    .skipEmptyLines(false)
                    .trimWhitespacesAroundQuotes(true)
                    .allowUnclosedQuote(false)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .ofCsvRecord(plain)) {
                List<String> cells =
                        record.getFields().stream().map(String::strip).toList();
                int number = (int) record.getStartingLineNumber();
                if (!record.isComment() && !cells.stream().allMatch(String::isEmpty)) {
                    lines.add(new Line(number, cells));
                }
                if (cells.stream().anyMatch(cell -> swallowsListing(cell, delimiter))) {
                    return Optional.of(unclosedQuote(number));
                }
                next = number + 1;
            }
            return Optional.empty();
        } catch (CsvParseException badQuote) {
            return Optional.of(unclosedQuote(next));
        }
    }

    /** Two stray quotes make one name of all the lines between them, whose dates would be lost without a word. */
    private static boolean swallowsListing(String cell, char delimiter) {
        return cell.lines()
                .skip(1)
                .map(line -> line.toLowerCase(Locale.ROOT))
                .anyMatch(line -> line.contains(delimiter + "holiday") || line.contains(delimiter + "workday"));
    }

    private DaybreakException unclosedQuote(int line) {
        return refusal(line, "a quote is not closed on its line, or one inside quotes is not doubled");
    }

    private DaybreakException refusal(int line, String message) {
        return at(line, "").refusal(ErrorCode.BAD_FILE, message);
    }

    private Located at(int line, String cell) {
        return new Located(cell, path, new Position(line, 1));
    }
}
