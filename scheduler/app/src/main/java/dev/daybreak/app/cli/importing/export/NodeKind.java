package dev.daybreak.app.cli.importing.export;

import com.google.common.collect.ImmutableSet;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The types of DataWorks node that can be imported, and {@code OTHER} for the rest. An export gives a type by name or
 * by number, so each constant lists both.
 */
public enum NodeKind {
    SQL("ODPS_SQL", "10", "ODPS_SCRIPT", "ODPS_SQL_SCRIPT", "24"),
    SHELL("DIDE_SHELL", "6", "SHELL", "2"),
    PYTHON("PYTHON", "1322"),
    VIRTUAL("VIRTUAL", "99", "VIRTUAL_WORKFLOW", "97"),
    CHECK("CHECK", "19", "CHECK_NODE"),
    SYNC("DI", "23", "DATAX", "4", "DATAX2", "20"),
    RESOURCE("ODPS_PYTHON", "12", "ODPS_JAR", "13", "ODPS_ARCHIVE", "14", "ODPS_FILE", "15"),
    TABLE("ODPS_TABLE", "16"),
    FUNCTION("ODPS_FUNCTION", "17"),
    OTHER;

    private final ImmutableSet<String> commands;

    NodeKind(String... commands) {
        this.commands = ImmutableSet.copyOf(commands);
    }

    static NodeKind of(String command) {
        return Stream.of(values())
                .filter(kind -> kind.commands.contains(command.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElse(OTHER);
    }
}
