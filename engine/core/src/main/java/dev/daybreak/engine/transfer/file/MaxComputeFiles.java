package dev.daybreak.engine.transfer.file;

import dev.daybreak.sql.location.ObjectAddress;
import dev.daybreak.sql.plan.FileLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Applies MaxCompute's defaults, in the place of Daybreak's, to a statement that describes files in OSS with
 * MaxCompute's own clauses, such as {@code STORED AS TEXTFILE}. Such a file has no header, for example, so a script
 * that was written for MaxCompute keeps its meaning.
 */
final class MaxComputeFiles {
    static final String HIVE_DELIMITER = "\u0001";

    private static final Pattern IN_OSS = Pattern.compile("(?is)oss://.*");
    private static final Pattern WITH_ENDPOINT = Pattern.compile("(?is)oss://[^/]*\\..*");
    private static final Pattern CSV_HANDLER = Pattern.compile("(?i).*([ct]svStorageHandler|OpenCSVSerde)");
    private static final Pattern HIVE_HANDLER = Pattern.compile("(?i).*LazySimpleSerDe");
    private static final Pattern UNFIT_FOR_A_NAME = Pattern.compile("[\\s/:*?\\[{\\\\]");

    private MaxComputeFiles() {}

    /** The statement's options, and MaxCompute's defaults for those that it leaves out. */
    static Map<Option, String> options(FileLayout layout) {
        Map<Option, String> options = Option.of(layout.properties());
        if (isText(layout)) {
            // A number of header lines still counts.
            options.putIfAbsent(Option.HEADER, "false");
            // Without a header, this is how a day without rows is exported.
            options.putIfAbsent(Option.ALLOW_EMPTY_FILES, "true");
        }
        if (isHiveText(layout)) {
            options.putIfAbsent(Option.NULL_TEXT, DumpSigns.NULL);
        }
        return options;
    }

    /** With the defaults that only an export needs. A load finds the delimiter in the file. */
    static FileLayout forWriting(FileLayout layout) {
        Map<Option, String> given = Option.of(layout.properties());
        Map<String, String> properties = new HashMap<>(layout.properties());
        if (isHiveText(layout) && !given.containsKey(Option.DELIMITER)) {
            properties.put(Option.DELIMITER.key(), HIVE_DELIMITER);
        }
        if (given.containsKey(Option.WRITE_HEADER)) {
            properties.putIfAbsent(Option.HEADER.key(), given.get(Option.WRITE_HEADER));
        }
        return new FileLayout(layout.location(), layout.format(), layout.handler(), properties);
    }

    /** MaxCompute's UNLOAD names a folder, and leaves the objects that are there already. */
    static boolean addsToFolder(FileLayout layout) {
        boolean inItsWords = IN_OSS.matcher(layout.location()).matches()
                && (isText(layout)
                        || !layout.handler().isEmpty()
                        || (WITH_ENDPOINT.matcher(layout.location()).matches()
                                && !layout.format().isEmpty()));
        return inItsWords
                && FileOptions.of(layout).formatOf("") != Format.XLSX
                && !ObjectTarget.isNameOfFile(
                        ObjectAddress.parse(layout.location()).name());
    }

    /** @param writer what tells this object from those that others add */
    static String addedName(FileLayout layout, String writer) {
        Map<Option, String> given = Option.of(layout.properties());
        String name = "%spart-%s%s.%s"
                .formatted(
                        given.getOrDefault(Option.NAME_PREFIX, ""),
                        writer,
                        given.getOrDefault(Option.NAME_SUFFIX, ""),
                        given.getOrDefault(
                                Option.NAME_EXTENSION, FileOptions.of(layout).usualExtension()));
        return UNFIT_FOR_A_NAME.matcher(name).replaceAll("-");
    }

    private static boolean isText(FileLayout layout) {
        return isHiveText(layout)
                || (IN_OSS.matcher(layout.location()).matches()
                        && CSV_HANDLER.matcher(layout.handler()).matches());
    }

    private static boolean isHiveText(FileLayout layout) {
        return IN_OSS.matcher(layout.location()).matches()
                && (layout.handler().isEmpty()
                        ? layout.format().equals("textfile")
                        : HIVE_HANDLER.matcher(layout.handler()).matches());
    }
}
