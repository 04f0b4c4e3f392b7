package dev.daybreak.engine.transfer.file;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.stream.Collectors.joining;

import dev.daybreak.engine.transfer.stage.Names;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.table.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A CSV or TSV file. */
final class CsvSource implements FileSource {
    private static final String TOTAL_WORDS = Stream.of(
                    "Total", "Totals", "Grand Total", "Subtotal", "Sum", "合计", "总计", "小计")
            .flatMap(word -> Stream.of(word, word.toUpperCase(Locale.ROOT), word.toLowerCase(Locale.ROOT)))
            .distinct()
            .map(DUCKDB::string)
            .collect(joining(", ", "[", "]"));
    private static final String TOTALS_REFUSAL =
            "this looks like a row of totals; set 'totals'='skip' to leave it out, or 'totals'='load' if it is data";

    private static final String POINT_OR_THOUSANDS = " *[+-]?[1-9]\\d{0,2}\\.\\d{3} *";
    private static final String POINT_REFUSAL =
            " in column %s may be a fraction or thousands; set 'decimal.mark'='.' for the one, or 'thousands.separator'='.' for the other";

    private final TextFile content;
    private final Wanted wanted;
    private final FileOptions options;
    private final Workbench bench;
    private final Header header;
    private final CsvDialect dialect;
    private final Map<Column, Integer> positions = new HashMap<>();

    CsvSource(TextFile content, Wanted wanted, Workbench bench) {
        this.content = content;
        this.wanted = wanted;
        this.bench = bench;
        options = wanted.options();
        header = Header.find(content.head(), wanted);
        dialect = new CsvDialect(
                header.delimiter(),
                options.quote(),
                options.escape(),
                options.nullText(),
                header.names().given().size());
        for (Column column : wanted.columns()) {
            header.names()
                    .position(column, wanted.file().name())
                    .ifPresent(position -> positions.put(column, position));
        }
    }

    @Override
    public Names names() {
        return header.names();
    }

    /** The first field stays text, to be compared with the words for totals. */
    @Override
    public Optional<Reading> hopeful() {
        Map<Integer, Column> columns = new TreeMap<>();
        positions.forEach((column, position) -> columns.put(position, column));
        columns.remove(0);
        TypedFields typed = TypedFields.among(columns);
        boolean applies = !typed.byPosition().isEmpty()
                && Set.copyOf(positions.values()).size() == positions.size()
                && options.spellings().arePlain()
                && ambiguousPoints().isEmpty()
                && startsPlainly();
        return applies ? Optional.of(inPlace(typed)) : Optional.empty();
    }

    @Override
    public Reading direct() {
        return startsPlainly() ? inPlace(TypedFields.NONE) : numbered();
    }

    @Override
    public Reading numbered() {
        return reading(Reading.PLACE + ", ", dialect.readNumbered(content, header.lines(), bench), TypedFields.NONE);
    }

    @Override
    public String place(String number) {
        return wanted.file().line(number);
    }

    @Override
    public DaybreakException explain(DaybreakException refusal) {
        return dialect.explain(refusal, wanted.file());
    }

    /**
     * DuckDB goes astray, and may find no rows, if it must skip a stray quote or the first line ends inside quotes. So
     * it is left alone with a file only if the data starts in line 1 or 2, and each quote of line 1 opens or closes a
     * whole field.
     */
    private boolean startsPlainly() {
        return header.lines() <= 1 && !dialect.hasStrayQuote(content.head().get(0));
    }

    private Reading inPlace(TypedFields typed) {
        return reading("", dialect.read(content.path(), header.lines(), typed), typed);
    }

    private Reading reading(String place, String rows, TypedFields typed) {
        String selectList = wanted.selectList(column -> Optional.ofNullable(positions.get(column))
                .map(position ->
                        typed.byPosition().containsKey(position) ? CsvDialect.field(position) : cell(position)));
        List<String> fields =
                IntStream.range(0, dialect.width()).mapToObj(CsvDialect::field).toList();
        // Where NULL has a text of its own, a row of NULLs is no empty row.
        String joined = options.nullText().isEmpty()
                ? "concat(" + String.join(", ", fields) + ")"
                : "coalesce(" + String.join(" || ", fields) + ", '.')";
        String keep = "CASE WHEN %s >= '!' THEN TRUE ELSE trim(%s, %s) <> '' END"
                .formatted(fields.get(0), joined, DUCKDB.string(" \t"));
        if (options.totals() == FileOptions.Totals.SKIP) {
            keep += " AND %s IS NOT TRUE".formatted(beginsWithTotal());
        }
        List<String> refusals = new ArrayList<>(ambiguousPoints());
        if (options.totals() == FileOptions.Totals.REFUSE) {
            // A sum leaves the columns of text empty, which tells it from a customer named Total.
            String hasGap =
                    fields.stream().map(field -> "concat(" + field + ") = ''").collect(joining(" OR "));
            refusals.add(
                    "WHEN %s AND (%s) THEN %s".formatted(beginsWithTotal(), hasGap, DUCKDB.string(TOTALS_REFUSAL)));
        }
        String refusal = refusals.isEmpty()
                ? typed.doubt()
                : "CASE " + String.join(" ", refusals) + " ELSE " + typed.doubt() + " END";
        return new Reading(
                "SELECT %s%s, %s AS %s FROM %s WHERE %s"
                        .formatted(place, selectList, refusal, Reading.REFUSAL, rows, keep),
                typed.names());
    }

    /** Spreadsheets write semicolons where the decimal mark is a comma, and there 1.234 is over a thousand. */
    private List<String> ambiguousPoints() {
        if (!dialect.delimiter().equals(";")
                || options.spellings().decimalMark().isPresent()) {
            return List.of();
        }
        return wanted.columns().stream()
                .filter(column -> column.type().isNumeric() && !column.type().isInteger())
                .flatMap(column -> header.names().positions(column).stream()
                        .map(CsvDialect::field)
                        .map(field -> "WHEN regexp_full_match(%s, %s) THEN trim(%1$s) || %s"
                                .formatted(
                                        field,
                                        DUCKDB.string(POINT_OR_THOUSANDS),
                                        DUCKDB.string(POINT_REFUSAL.formatted(column.name())))))
                .toList();
    }

    /** The comparison spares the search where a file begins with numbers, as most do. */
    private static String beginsWithTotal() {
        return "(%1$s >= 'G' AND list_contains(%2$s, %1$s))".formatted(CsvDialect.field(0), TOTAL_WORDS);
    }

    private String cell(int position) {
        String field = CsvDialect.field(position);
        boolean trim = options.trim() || header.isPadded(options.quote());
        return trim || header.quotesAll(options.quote())
                ? "nullif(%s, %s)".formatted(trim ? "trim(" + field + ")" : field, DUCKDB.string(options.nullText()))
                : field;
    }
}
