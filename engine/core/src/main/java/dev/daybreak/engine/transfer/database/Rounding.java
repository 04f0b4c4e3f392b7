package dev.daybreak.engine.transfer.database;

import static dev.daybreak.sql.function.Dialect.DUCKDB;
import static java.util.Objects.requireNonNull;

import dev.daybreak.engine.FileColumn;
import dev.daybreak.engine.TableFiles;
import dev.daybreak.engine.duckdb.DuckDbSql;
import dev.daybreak.engine.transfer.stage.Spellings;
import dev.daybreak.engine.transfer.stage.Texts;
import dev.daybreak.engine.transfer.stage.Workbench;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Types;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Decides what an export may round, by the same rules for every database. A number for a DECIMAL column is rounded to
 * the places that the column declares. A value that would lose more, such as 1.5 in an integer column or a time of day
 * in a DATE column, is refused, since databases change such values without an error even in their strict modes.
 */
final class Rounding {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d*\\.?\\d+([eE][+-]?\\d{1,3})?");

    /** @param condition true, in DuckDB's SQL, of a value's {@code text} if the column would change its meaning */
    private record Loss(String condition, String reason) {}

    private static final Loss FRACTION = new Loss(
            "CASE WHEN text ILIKE '%e%' THEN TRY_CAST(text AS DOUBLE) % 1 <> 0 ELSE regexp_matches(text, '\\.\\d*[1-9]') END",
            "it would lose its fraction; round it in the query, or widen the column");
    private static final Loss TIME_OF_DAY = new Loss(
            "regexp_matches(regexp_extract(text, '\\d+:[\\d:.]+'), '[1-9]')",
            "it would lose its time of day; cast it to DATE in the query, or widen the column");

    private Rounding() {}

    static void refuseLosses(RemoteTable table, TableFiles rows, Workbench bench) {
        for (FileColumn ours : rows.columns()) {
            RemoteColumn theirs = table.column(ours.name());
            String text = Texts.of(DUCKDB.quote(ours.name()), ours.type(), Spellings.MACHINE);
            lossOf(ours.type(), theirs)
                    .ifPresent(loss -> bench.duckDb()
                            .texts("SELECT text FROM (SELECT %s AS text FROM %s) WHERE %s LIMIT 1"
                                    .formatted(text, DuckDbSql.scan(rows), loss.condition()))
                            .forEach(found -> {
                                throw theirs.refusal(requireNonNull(found.get(0)), loss.reason());
                            }));
        }
    }

    /**
     * A number with the places of a DECIMAL column. Left to themselves, some databases would cut it off or complain.
     */
    static String toScale(String text, RemoteColumn column) {
        boolean isDecimal = column.jdbcType() == Types.DECIMAL || column.jdbcType() == Types.NUMERIC;
        if (!isDecimal || !column.hasFixedScale() || !NUMBER.matcher(text).matches()) {
            return text;
        }
        BigDecimal number = new BigDecimal(text);
        return number.scale() > column.scale()
                ? number.setScale(column.scale(), RoundingMode.HALF_UP).toPlainString()
                : text;
    }

    private static Optional<Loss> lossOf(DataType ours, RemoteColumn theirs) {
        if (ours.isInteger() || ours == Primitive.DATE) {
            return Optional.empty();
        }
        return switch (theirs.jdbcType()) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Optional.of(FRACTION);
            case Types.DATE -> Optional.of(TIME_OF_DAY);
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Optional.of(nextDay(theirs.scale()));
            default -> Optional.empty();
        };
    }

    private static Loss nextDay(int places) {
        return new Loss(
                "regexp_matches(text, '23:59:59\\.9{%s}[5-9]')".formatted(places),
                "it could be rounded into the next day; cut it to whole seconds in the query, or widen the column");
    }
}
