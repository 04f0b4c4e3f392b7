package dev.daybreak.dqc.drift;

import dev.daybreak.dqc.calendar.Holidays;
import dev.daybreak.dqc.shape.TableSample;
import dev.daybreak.engine.Rows;
import dev.daybreak.sql.table.Column;
import dev.daybreak.sql.type.DataType.Primitive;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A shop's orders, day after day: ids and times that move on, and weekends with other channels. */
final class Orders {
    /** A Monday, so that day 5 is a Saturday, and day 31 the first of September. */
    static final LocalDate FIRST = LocalDate.of(2022, 8, 1);

    static final List<Column> COLUMNS = List.of(
            new Column("id", Primitive.BIGINT),
            new Column("paid_at", Primitive.DATETIME),
            new Column("month", Primitive.STRING),
            new Column("price", Primitive.DOUBLE),
            new Column("cost", Primitive.DOUBLE),
            new Column("country", Primitive.STRING),
            new Column("channel", Primitive.STRING),
            new Column("sku", Primitive.STRING));

    private static final List<String> COUNTRIES = List.of("Thailand", "Vietnam", "Malaysia", "Singapore", "Indonesia");

    private final int size;
    private final Holidays holidays;
    private final List<ShapedDay> published = new ArrayList<>();
    private int day;

    Orders(int size, Holidays holidays) {
        this.size = size;
        this.holidays = holidays;
    }

    /** Changes one column in a share of the rows. */
    static UnaryOperator<Rows> spoil(String column, double share, Function<List<Object>, Object> cell) {
        int place = COLUMNS.stream().map(Column::name).toList().indexOf(column);
        return rows -> {
            rows.values()
                    .subList(0, (int) (share * rows.values().size()))
                    .forEach(row -> row.set(place, cell.apply(row)));
            return rows;
        };
    }

    Orders afterDays(int count) {
        IntStream.range(0, count).forEach(unused -> skip(UnaryOperator.identity(), false));
        return this;
    }

    /** Judges the next day, and publishes nothing. */
    List<Change> judge(UnaryOperator<Rows> fault) {
        var drift = new Drift(sample(fault), FIRST.plusDays(day), Drift.remembered(published), holidays);
        return Stream.concat(drift.ofRows(true).stream(), drift.ofColumns(column -> true).stream())
                .toList();
    }

    /** Judges the next day, and publishes it whatever the verdict. */
    List<Change> publish(UnaryOperator<Rows> fault) {
        List<Change> changes = judge(fault);
        skip(fault, false);
        return changes;
    }

    void skip(UnaryOperator<Rows> fault, boolean approved) {
        published.add(new ShapedDay(FIRST.plusDays(day), sample(fault).shape(), approved));
        day++;
    }

    TableSample sample(UnaryOperator<Rows> fault) {
        Rows rows = fault.apply(rows());
        return TableSample.of(rows, rows.values().size(), FIRST.plusDays(day));
    }

    private Rows rows() {
        LocalDate date = FIRST.plusDays(day);
        var random = new SplittableRandom(day);
        boolean dayOff = !holidays.isWorkday(date);
        List<List<Object>> rows = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            double price = Math.round(100 * Math.exp(3 + random.nextGaussian())) / 100.0;
            rows.add(Arrays.asList(
                    900_000L + (long) day * size + i,
                    date.atTime(random.nextInt(24), random.nextInt(60))
                            .toString()
                            .replace('T', ' '),
                    date.toString().substring(0, 7),
                    price,
                    Math.round(price * random.nextInt(60, 90)) / 100.0,
                    COUNTRIES.get(random.nextInt(COUNTRIES.size())),
                    random.nextInt(10) < 6 ? (dayOff ? "outlet" : "office") : "web",
                    "SK-" + (1000 + 7 * random.nextInt(400))));
        }
        return new Rows(COLUMNS, rows, false);
    }
}
