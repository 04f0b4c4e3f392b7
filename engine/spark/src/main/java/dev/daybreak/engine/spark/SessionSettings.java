package dev.daybreak.engine.spark;

import static java.util.Map.entry;

import dev.daybreak.sql.setting.Tuning;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.KeyValue;
import org.apache.spark.sql.connect.SparkSession;

/**
 * Sends a Spark session the settings that Daybreak's generated SQL relies on, and each statement's {@link Tuning}. A
 * tuned key is put back to the server's own value for the next statement that does not tune it.
 */
final class SessionSettings {
    /** What the function catalogue's Spark forms and the warehouse's files rely on, whatever the server's defaults. */
    private static final Map<String, String> SEMANTICS = Map.ofEntries(
            entry("spark.sql.ansi.enabled", "true"),
            entry("spark.sql.session.timeZone", "UTC"),
            entry("spark.sql.timestampType", "TIMESTAMP_LTZ"),
            entry("spark.sql.legacy.timeParserPolicy", "CORRECTED"),
            entry("spark.sql.variable.substitute", "false"),
            entry("spark.sql.mapKeyDedupPolicy", "LAST_WIN"),
            entry("spark.sql.decimalOperations.allowPrecisionLoss", "false"),
            entry("spark.sql.analyzer.allowSubqueryExpressionsInLambdasOrHigherOrderFunctions", "true"),
            // This rule takes a guard for granted inside a subquery, which then runs on the unfiltered rows.
            entry("spark.sql.optimizer.excludedRules", "org.apache.spark.sql.catalyst.optimizer.ConstantPropagation"),
            // This one puts a subquery's expression in its place, so (SELECT rand()) would be drawn for each row.
            entry("spark.sql.optimizer.optimizeOneRowRelationSubquery", "false"),
            entry("spark.sql.cteRecursionRowLimit", "-1"),
            entry("spark.sql.variant.allowDuplicateKeys", "true"),
            entry("spark.sql.files.ignoreMissingFiles", "false"),
            entry("spark.sql.files.ignoreCorruptFiles", "false"),
            entry("spark.sql.parquet.fieldId.read.enabled", "true"),
            entry("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED"),
            entry("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED"),
            entry("spark.sql.parquet.writeLegacyFormat", "false"));

    /** The server's values of the keys that have been tuned. Unsetting a key would give Spark's default instead. */
    private final Map<String, String> untuned = new HashMap<>();

    private Map<String, String> sent = Map.of();

    void send(SparkSession spark, Tuning tuning) {
        Map<String, String> tuned = settingsFor(tuning);
        tuned.keySet().forEach(key -> untuned.computeIfAbsent(key, spark.conf()::get));
        Map<String, String> wanted = new HashMap<>(SEMANTICS);
        wanted.putAll(untuned);
        wanted.putAll(tuned);
        if (!wanted.equals(sent)) {
            // In one request: the client's own setter makes one for each key.
            ConfigRequest.Set.Builder all = ConfigRequest.Set.newBuilder();
            wanted.forEach((key, value) ->
                    all.addPairs(KeyValue.newBuilder().setKey(key).setValue(value)));
            spark.client()
                    .config(ConfigRequest.Operation.newBuilder().setSet(all).build());
            sent = wanted;
        }
    }

    private static Map<String, String> settingsFor(Tuning tuning) {
        Map<String, String> settings = new HashMap<>();
        tuning.splitMegabytes().ifPresent(size -> settings.put("spark.sql.files.maxPartitionBytes", size + "m"));
        tuning.shuffleParts().ifPresent(parts -> {
            settings.put("spark.sql.shuffle.partitions", String.valueOf(parts));
            // Spark would otherwise take the number as a maximum.
            settings.put("spark.sql.adaptive.coalescePartitions.enabled", "false");
        });
        return settings;
    }
}
