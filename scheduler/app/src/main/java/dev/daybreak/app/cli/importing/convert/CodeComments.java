package dev.daybreak.app.cli.importing.convert;

import com.google.common.base.Splitter;
import dev.daybreak.project.annotation.Annotation;
import dev.daybreak.project.annotation.AnnotationReader;
import dev.daybreak.project.annotation.Annotations;
import dev.daybreak.project.annotation.Key;
import dev.daybreak.project.config.Located;
import dev.daybreak.project.task.Task;
import dev.daybreak.sql.syntax.Comment;
import dev.daybreak.sql.syntax.SourceText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Disables the comments in imported code that Daybreak would read as annotations, although they meant nothing to
 * DataWorks. Otherwise an old comment could change how the task runs.
 */
final class CodeComments {
    private static final Set<Key> OF_DATAWORKS =
            Set.of(Key.EXTRA_INPUT, Key.EXTRA_OUTPUT, Key.EXCLUDE_INPUT, Key.EXCLUDE_OUTPUT);

    private CodeComments() {}

    /** Disables every annotation, and everything that would be reported as one, but DataWorks' own four in SQL. */
    static String withoutForeignAnnotations(Task.Kind kind, String code) {
        Set<Integer> lines = new HashSet<>();
        var reader =
                new AnnotationReader(problem -> lines.add(problem.position().line()));
        SourceText source = SourceText.of("", code);
        for (Annotation found : kind == Task.Kind.SQL ? reader.inSql(source) : reader.inShellOrPython(source)) {
            if (kind != Task.Kind.SQL || !OF_DATAWORKS.contains(found.key())) {
                lines.add(found.value().position().line());
            }
        }
        return disable(kind, source, lines);
    }

    /** The names in a SQL script's {@code extra_input} lines. */
    static List<Located> extraInputs(String sql) {
        List<Annotation> all = new AnnotationReader(reportedOnLoading -> {}).inSql(SourceText.of("", sql));
        return new Annotations(List.of(all), reportedOnLoading -> {}).tables(Key.EXTRA_INPUT);
    }

    /** Doubles the comment sign on some lines, counted from 1. */
    static String disable(Task.Kind kind, SourceText source, Set<Integer> numbers) {
        List<String> lines = new ArrayList<>(Splitter.on('\n').splitToList(source.text()));
        if (kind == Task.Kind.SQL) {
            for (Comment comment : source.comments()) {
                int line = comment.position().line();
                if (numbers.contains(line)) {
                    lines.set(
                            line - 1,
                            new StringBuilder(lines.get(line - 1))
                                    .insert(comment.position().column() - 1, "--")
                                    .toString());
                }
            }
        } else {
            numbers.forEach(line -> lines.set(line - 1, lines.get(line - 1).replaceFirst("#", "##")));
        }
        return String.join("\n", lines);
    }
}
