package dev.daybreak.scheduler.reader;

import dev.daybreak.engine.workspace.ReaderWorkspace;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.sql.syntax.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** What a reader wants to see. */
public sealed interface Question permits TypedQuery, TableContents {
    /** As the record of queries shows it. */
    String text();

    /** The date that the reader has chosen, if any. */
    Optional<LocalDate> bizdate();

    /** @param today the bizdate to use if none was chosen */
    List<Statement> statements(ProjectConfig config, LocalDate today, ReaderWorkspace tables);
}
