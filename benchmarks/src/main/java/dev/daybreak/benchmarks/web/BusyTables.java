package dev.daybreak.benchmarks.web;

import static java.util.stream.Collectors.joining;

import dev.daybreak.project.calendar.Bizdates;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The tables of a {@link BusyProject}: fifteen columns with comments, each computed from a join of three parents. */
final class BusyTables {
    /** In each layer, so many tables get a history of shapes. A shape is large, and is read by its own key. */
    static final int WITH_SHAPES = 7;

    /**
     * For the bizdates from {0} to {1}: the record of what each success wrote and when, and for the tasks {2} a shape.
     * No rows are stored for those dates. Today's run of {@code t_0_0} is the model.
     */
    static final String HISTORY = """
            with past as (
                select id, task, bizdate, finished_at, to_char(bizdate, 'YYYYMMDD') as ds from task_instance
                where bizdate between {0}::date and {1}::date and outcome = 'SUCCEEDED' and task <> 'source'),
            model as (select *, to_char(bizdate, 'YYYYMMDD') as ds from table_write where name = 't_0_0' order by bizdate desc limit 1),
            writes as (
                insert into table_write (instance_id, name, kind, bizdate, partitions, aside, dropped, existed, low, high,
                                         has_rows, commit_no, first_commit)
                select id, task, kind, past.bizdate, replace(partitions, model.ds, past.ds), aside, dropped, existed, past.ds,
                       past.ds, true, commit_no, first_commit
                from past, model),
            ages as (
                insert into warehouse_partition (namespace, name, keys, written_at, expired)
                select 'default', task, replace(keys, model.ds, past.ds), finished_at, false
                from past, model, (select keys from warehouse_partition where name = 't_0_0' order by keys desc limit 1) today)
            insert into check_shape
            select past.task, past.task, slot, past.bizdate, true, false, format, shape
            from past, (select * from check_shape where task = 't_0_0' order by bizdate desc limit 1) today
            where past.task = any({2}::text[]) and past.bizdate > current_date - 112
            """;

    static final List<String> SUBJECTS = List.of("订单", "退款", "库存", "流量", "shipping", "sellers", "vouchers");

    private static final int MEASURES = 10;

    private BusyTables() {}

    static String create(String table, int number) {
        String subject = SUBJECTS.get(number % SUBJECTS.size());
        String measures =
                each(i -> "measure_%d BIGINT COMMENT '%s 指标 %d, summed over the day'".formatted(i, subject, i));
        return """
                CREATE TABLE IF NOT EXISTS %s (
                  id BIGINT COMMENT '编号', venture STRING COMMENT 'Country of the shop', amount DOUBLE COMMENT '%s金额',
                  remark_%d STRING COMMENT 'Free text', %s)
                COMMENT 'Daily %2$s, part %3$d' PARTITIONED BY (ds STRING);
                """.formatted(table, subject, number, measures);
    }

    static String fromSource(String table) {
        return """
                INSERT OVERWRITE TABLE %s PARTITION (ds = '${bizdate}')
                SELECT id, IF(id %% 3 = 0, 'SG', 'MY'), amount, NULL, %s FROM source WHERE ds = '${bizdate}';
                """.formatted(table, each(i -> "id % " + (i + 2)));
    }

    /** @param amount the column of the first parent that the amount is computed from */
    static String fromParents(String table, List<String> parents, String amount) {
        return """
                INSERT OVERWRITE TABLE %s PARTITION (ds = '${bizdate}')
                SELECT a.id, b.venture, (%s + b.amount + c.amount) / 3, NULL, %s
                FROM %s a JOIN %s b ON b.id = a.id JOIN %s c ON c.id = a.id
                WHERE a.ds = '${bizdate}' AND b.ds = '${bizdate}' AND c.ds = '${bizdate}' AND c.amount > 0;
                """.formatted(
                        table, amount, each(i -> "a.measure_" + i), parents.get(0), parents.get(1), parents.get(2));
    }

    /** Adds some days to a table that has six real partitions for each. */
    static String ventures(LocalDate from, LocalDate to) {
        return """
                CREATE TABLE IF NOT EXISTS ventures (id BIGINT) PARTITIONED BY (ds STRING, venture STRING);
                INSERT INTO ventures PARTITION (ds, venture)
                SELECT id, ds, concat('v', id %% 6) FROM source WHERE ds BETWEEN '%s' AND '%s';
                """.formatted(Bizdates.format(from), Bizdates.format(to));
    }

    private static String each(IntFunction<String> measure) {
        return IntStream.range(0, MEASURES).mapToObj(measure).collect(joining(", "));
    }
}
