package dev.daybreak.sql.setting;

import java.util.List;

/**
 * The SET keys that Daybreak accepts and ignores, because they are known not to change a result. They size a cluster,
 * steer its optimizer or cap a job's cost, so a script may set them to anything. A key that is neither here nor a
 * {@link Setting} is refused.
 */
final class IdleKeys {
    /** A key that begins with one of these is idle. */
    private static final List<String> BEGINNINGS = List.of(
            // Workers, their memory, and how rows are divided among them.
            "odps.stage.",
            "odps.job.workers.",
            "odps.sql.mapper.",
            "odps.sql.reducer.",
            "odps.sql.joiner.",
            "odps.sql.split.",
            "odps.sql.mapjoin.",
            "odps.sql.distributed.map.join.",
            "odps.sql.skew",
            "odps.sql.reshuffle.",
            "odps.sql.executionengine.batch.rowcount",
            "odps.sql.executionengine.coldata.",
            "odps.sql.udf.cu",
            "odps.sql.udf.joiner.jvm.memory",
            "odps.sql.udf.mapper.jvm.memory",
            "odps.sql.udf.reducer.jvm.memory",
            "odps.pypy.enabled",
            // Planning.
            "odps.optimizer.",
            "odps.compiler.",
            "odps.sql.planner.",
            "odps.sql.preparse.odps2",
            "odps.sql.jobconf.odps2",
            "odps.sql.ddl.odps2",
            "odps.sql.submit.mode",
            "odps.sql.udf.ppr.",
            "odps.sql.udf.java.retain.legacy",
            "odps.sql.stats.",
            "odps.sql.enable.distributed.limit",
            "odps.sql.enable.dynaparts.stats.collection",
            "odps.sql.materialized.view.",
            "odps.meta.exttable.stats.",
            // Files, and the ways to them.
            "odps.merge.",
            "odps.sql.default.zorder.type",
            "odps.sql.external.net.vpc",
            "odps.sql.unstructured.data.oss.use.https",
            "odps.sql.unstructured.external.max.dop",
            "odps.sql.unstructured.oss.commit.mode",
            "odps.io.oss.use.vipserver",
            "odps.ext.oss.orc.native",
            // Queues, and limits past which a job fails.
            "odps.task.",
            "odps.mcqa.",
            "odps.service.mode",
            "odps.sql.metering.",
            "odps.sql.job.max.time.hours",
            "odps.sql.rcte.max.iterate.num",
            "odps.sql.counters.",
            "odps.sql.sys.flag.",
            // What the console prints, and what only the Java expressions that Daybreak refuses would use.
            "console.",
            "odps.idata.",
            "odps.sql.select.output.format",
            "odps.sql.udt.",
            "odps.sql.session.resources",
            "odps.sql.session.java.imports",
            // Scripts that came from Hive keep these, and MaxCompute passes over them too.
            "hive.auto.convert.",
            "hive.compute.",
            "hive.exec.compress.",
            "hive.exec.dynamic.partition",
            "hive.exec.max.",
            "hive.exec.mode.",
            "hive.exec.parallel",
            "hive.exec.reducers.",
            "hive.execution.engine",
            "hive.fetch.task.",
            "hive.groupby.mapaggr.",
            "hive.groupby.skewindata",
            "hive.input.format",
            "hive.map.aggr",
            "hive.mapjoin.",
            "hive.mapred.mode",
            "hive.merge.",
            "hive.optimize.",
            "hive.skewjoin.",
            "hive.tez.",
            "hive.vectorized.",
            "mapred.",
            "mapreduce.",
            "tez.");

    private IdleKeys() {}

    /** @param key in lower case */
    static boolean contains(String key) {
        return BEGINNINGS.stream().anyMatch(key::startsWith);
    }
}
