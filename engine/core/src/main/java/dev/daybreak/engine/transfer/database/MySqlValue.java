package dev.daybreak.engine.transfer.database;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.client.ColumnDecoder;
import org.mariadb.jdbc.client.DataType;
import org.mariadb.jdbc.client.ReadableByteBuf;
import org.mariadb.jdbc.util.constants.ColumnFlags;

/**
 * Decodes the values of one result column from MySQL's binary protocol, and writes them as the CSV text that the target
 * column's type reads.
 */
final class MySqlValue {
    private static final int MICRO_DIGITS = 6;

    private enum Kind {
        INTEGER,
        FLOAT,
        DOUBLE,
        BIT,
        BITS,
        DAY,
        DAY_AND_TIME,
        DURATION,
        TEXT,
        BYTES
    }

    private final Kind kind;
    private final boolean signed;
    private final int places;
    private final Column target;
    private final boolean intoFloating;
    private final boolean intoTemporal;
    private final boolean zeroDatesAreNull;

    /** Null unless the values must be moved into the project's zone. */
    private final @Nullable MySqlZone zone;

    MySqlValue(ColumnDecoder source, Column target, MySqlZone zone, boolean zeroDatesAreNull) {
        this.kind = kind(source, target);
        this.signed = source.isSigned();
        this.places = Math.min(source.getDecimals(), MICRO_DIGITS);
        this.target = target;
        this.intoFloating = target.type().isFloating();
        this.intoTemporal = target.type().isTemporal();
        this.zeroDatesAreNull = zeroDatesAreNull;
        this.zone = source.getType() == DataType.TIMESTAMP && !zone.isExact() ? zone : null;
    }

    /** The number of bytes in each value, or 0 if a value begins with its length. */
    static int width(ColumnDecoder column) {
        return switch (column.getType()) {
            case TINYINT -> 1;
            case SMALLINT, YEAR -> 2;
            case MEDIUMINT, INTEGER, FLOAT -> 4;
            case BIGINT, DOUBLE -> 8;
            default -> 0;
        };
    }

    private static Kind kind(ColumnDecoder source, Column target) {
        boolean intoBinary = target.type() == Primitive.BINARY;
        Kind kind = switch (source.getType()) {
            case TINYINT, SMALLINT, YEAR, MEDIUMINT, INTEGER, BIGINT -> Kind.INTEGER;
            case FLOAT -> Kind.FLOAT;
            case DOUBLE -> Kind.DOUBLE;
            case DATE, NEWDATE -> Kind.DAY;
            case DATETIME, TIMESTAMP -> Kind.DAY_AND_TIME;
            case TIME -> Kind.DURATION;
            case BIT -> intoBinary ? Kind.BYTES : source.getColumnLength() == 1 ? Kind.BIT : Kind.BITS;
            case GEOMETRY -> {
                if (!intoBinary) {
                    throw mismatch(target, "a geometry needs a BINARY column, or ST_AsText() in the query");
                }
                yield Kind.BYTES;
            }
            default -> intoBinary ? Kind.BYTES : Kind.TEXT;
        };
        if (source.getType() == DataType.BIT && source.getColumnLength() > 1 && isComputed(source)) {
            // A server sends these now as bytes and now as digits, so that 53 cannot be told from 5.
            throw mismatch(target, "bits that the query computes cannot be read for certain; add + 0 to them");
        }
        if (intoBinary && kind != Kind.BYTES) {
            throw mismatch(target, "a number or a time cannot fill a BINARY column");
        }
        return kind;
    }

    /** @param row stands at the value, which is not NULL */
    void write(ReadableByteBuf row, int length, CsvBuffer csv) {
        switch (kind) {
            case INTEGER -> integer(row, length, csv);
            case FLOAT -> floating(NumberOutput.toString(row.readFloat(), true), csv);
            case DOUBLE -> floating(NumberOutput.toString(row.readDouble(), true), csv);
            // A computed bit may come as the character 0 or 1, whose last bit is the same.
            case BIT -> csv.number(row.readByte() & 1);
            case BITS -> csv.plain(new BigInteger(1, row.readBytes(length)).toString());
            case DAY, DAY_AND_TIME -> time(row, length, csv);
            case DURATION -> duration(row, length, csv);
            case TEXT -> csv.quoted(row.buf, row.pos, length);
            case BYTES -> csv.quoted(Base64.getEncoder().encode(row.readBytes(length)));
        }
    }

    private void integer(ReadableByteBuf row, int length, CsvBuffer csv) {
        long value = switch (length) {
            case 1 -> signed ? row.readByte() : row.readUnsignedByte();
            case 2 -> signed ? row.readShort() : row.readUnsignedShort();
            case 4 -> signed ? row.readInt() : row.readUnsignedInt();
            default -> row.readLong();
        };
        if (value < 0 && !signed) {
            csv.plain(Long.toUnsignedString(value));
        } else {
            csv.number(value);
        }
    }

    /**
     * @param shortest the fewest digits that give the number back. Other columns than floating ones take no exponent.
     */
    private void floating(String shortest, CsvBuffer csv) {
        csv.plain(
                intoFloating
                        ? shortest
                        : new BigDecimal(shortest).stripTrailingZeros().toPlainString());
    }

    /** The parts at the end of a time are left out if they are zero. */
    private void time(ReadableByteBuf row, int length, CsvBuffer csv) {
        int year = length > 0 ? row.readUnsignedShort() : 0;
        int month = length > 0 ? row.readByte() : 0;
        int day = length > 0 ? row.readByte() : 0;
        int hour = length > 4 ? row.readByte() : 0;
        int minute = length > 4 ? row.readByte() : 0;
        int second = length > 4 ? row.readByte() : 0;
        int micros = length > 7 ? row.readInt() : 0;
        if ((year | month | day | hour | minute | second | micros) == 0) {
            if (zeroDatesAreNull) {
                return;
            }
            if (intoTemporal) {
                throw new DaybreakException(
                        ErrorCode.BAD_VALUE,
                        "column " + target.name() + ": the query gives the date 0000-00-00;"
                                + " if that means NULL, put zeroDateTimeBehavior=convertToNull in the connection's url");
            }
        } else if (zone != null) {
            LocalDateTime time = zone.toProject(LocalDateTime.of(year, month, day, hour, minute, second));
            day(time.getYear(), time.getMonthValue(), time.getDayOfMonth(), csv);
            csv.sign(' ');
            clock(time.getHour(), time.getMinute(), time.getSecond(), micros, csv);
            return;
        }
        day(year, month, day, csv);
        if (kind == Kind.DAY_AND_TIME) {
            csv.sign(' ');
            clock(hour, minute, second, micros, csv);
        }
    }

    private void duration(ReadableByteBuf row, int length, CsvBuffer csv) {
        if (length == 0) {
            clock(0, 0, 0, 0, csv);
            return;
        }
        if (row.readByte() != 0) {
            csv.sign('-');
        }
        int hours = 24 * row.readInt() + row.readByte();
        clock(hours, row.readByte(), row.readByte(), length > 8 ? row.readInt() : 0, csv);
    }

    private static void day(int year, int month, int day, CsvBuffer csv) {
        csv.digits(year, 4);
        csv.sign('-');
        csv.digits(month, 2);
        csv.sign('-');
        csv.digits(day, 2);
    }

    /** Text gets as many places as MySQL shows. A time gets no zeros at its end, since DuckDB reads it fastest so. */
    private void clock(int hours, int minute, int second, int micros, CsvBuffer csv) {
        csv.digits(hours, hours < 100 ? 2 : 3);
        csv.sign(':');
        csv.digits(minute, 2);
        csv.sign(':');
        csv.digits(second, 2);
        int fewest = intoTemporal ? 0 : places;
        if (micros > 0 || fewest > 0) {
            int fraction = micros;
            int count = MICRO_DIGITS;
            for (; count > fewest && fraction % 10 == 0; count--) {
                fraction /= 10;
            }
            csv.sign('.');
            csv.digits(fraction, count);
        }
    }

    /** MySQL names no database for such a column, and MariaDB flags it. */
    private static boolean isComputed(ColumnDecoder column) {
        return column.getSchema().isEmpty() || (column.getFlags() & ColumnFlags.BINARY_COLLATION) != 0;
    }

    private static DaybreakException mismatch(Column target, String reason) {
        return new DaybreakException(ErrorCode.TYPE_MISMATCH, "column " + target.name() + ": " + reason);
    }
}
