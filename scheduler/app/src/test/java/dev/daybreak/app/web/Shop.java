package dev.daybreak.app.web;

import dev.daybreak.app.Cli;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** A small project whose orders, on some days, have a price that a check refuses. */
final class Shop {
    static final String TODAY = "20221103";
    /** Text that would be markup, or a formula, if it were not kept as text. */
    static final String MARKUP = "=<img src=x onerror=alert(1)>";

    private Shop() {}

    /** Starts at 03:00 on the day that runs {@link #TODAY}, and ticks. */
    static Clock clock() {
        return Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), Instant.parse("2022-11-04T03:00:00Z")));
    }

    static Cli in(Path directory) {
        return new Cli(directory, clock())
                .withSharedState()
                .configure("project: shop\ntimezone: UTC")
                .write("tasks/ods_order.sql", """
                        --@owner=ada@example.com
                        --@check=every(price > 0)
                        --@check=row_count change vs 1d warn 20%% block 50%%
                        CREATE TABLE IF NOT EXISTS ods_order (item STRING, price BIGINT) PARTITIONED BY (ds STRING);
                        INSERT OVERWRITE TABLE ods_order PARTITION (ds = '${bizdate}')
                        SELECT 'tea', 3 UNION ALL SELECT '%s', IF('${bizdate}' = '%s', -4, 4);
                        """.formatted(MARKUP, TODAY))
                .write("tasks/dws_sales.sql", """
                        CREATE TABLE IF NOT EXISTS dws_sales (revenue BIGINT) PARTITIONED BY (ds STRING);
                        INSERT OVERWRITE TABLE dws_sales PARTITION (ds = '${bizdate}')
                        SELECT sum(price) FROM ods_order WHERE ds = '${bizdate}';
                        """)
                .write("tasks/ads_report.sql", """
                        --@extra_input=dws_sales
                        SELECT 1;
                        """);
    }
}
