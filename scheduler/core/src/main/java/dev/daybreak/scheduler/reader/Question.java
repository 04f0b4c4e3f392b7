package dev.daybreak.scheduler.reader;

import dev.daybreak.engine.workspace.ReaderWorkspace;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.sql.syntax.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** What a reader asks to run: either typed SQL or the contents of a table. Both are turned into statements. */
public sealed interface Question permits TypedQuery, TableContents {
    /** Returns the text under which the query log records the question. */
    String text();

    /** The date that the reader has chosen, if any. */
    Optional<LocalDate> bizdate();

    /** @param today the bizdate to use if none was chosen */
    List<Statement> statements(ProjectConfig config, LocalDate today, ReaderWorkspace tables);
}
