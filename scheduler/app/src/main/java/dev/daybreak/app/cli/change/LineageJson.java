package dev.daybreak.app.cli.change;

import com.google.common.collect.Lists;
import dev.daybreak.project.columns.ColumnLineage;
import dev.daybreak.project.columns.ColumnLineage.Reached;
import java.util.List;
import java.util.Optional;

/** A lineage, as {@code lineage} and the API give it to programs. */
public record LineageJson(List<ReachedJson> upstream, List<ReachedJson> downstream) {

    public record ReachedJson(
            String table, String column, Optional<String> task, String use, boolean assumed, int distance) {
        static ReachedJson of(Reached reached) {
            return new ReachedJson(
                    reached.column().table().toString(),
                    reached.column().column(),
                    reached.task(),
                    reached.use().toString(),
                    reached.assumed(),
                    reached.distance());
        }
    }

    public static LineageJson of(ColumnLineage lineage) {
        return new LineageJson(
                Lists.transform(lineage.upstream(), ReachedJson::of),
                Lists.transform(lineage.downstream(), ReachedJson::of));
    }
}
