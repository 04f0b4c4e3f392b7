package dev.daybreak.project.memo;

import static java.util.Objects.requireNonNull;

import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.Redaction;
import dev.daybreak.project.source.ReadTask;
import dev.daybreak.project.source.SampleDate;
import dev.daybreak.project.source.Summary;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What is remembered about one project during one run. Memos count only under the conditions that they were written under:
 * the same configuration, with what it takes from the environment, the same {@code --param} values, and the same statements
 * under {@code ddl/}. The date is not among them, since scripts are always bound for {@link SampleDate}.
 */
public final class Memory implements Summary.Source {
    private final Optional<MemoFolder> folder;
    private final Map<String, String> overrides;
    private final Map<String, String> texts = new ConcurrentHashMap<>();
    private String conditions = "";
    private Map<String, Memo> earlier = Map.of();

    public Memory(Optional<MemoFolder> folder, Map<String, String> overrides) {
        this.folder = folder;
        this.overrides = overrides;
    }

    /** Reads the memos, once the conditions are known. */
    public Memory under(ProjectConfig config, List<Statement> ddl) {
        ValueDigest digest = new ValueDigest().addWhole(config).addWhole(overrides);
        ddl.forEach(statement ->
                digest.add(statement.span().path()).add(statement.span().text()));
        conditions = digest.finish();
        earlier =
                folder.map(files -> files.read(config.directory(), conditions)).orElse(Map.of());
        return this;
    }

    @Override
    public Optional<Summary> find(String path, String text, LocalDateTime sampleTime) {
        String digest = new ValueDigest().add(text).add(sampleTime.toString()).finish();
        texts.put(path, digest);
        Memo memo = earlier(path);
        return memo.text().equals(digest) ? memo.summary() : Optional.empty();
    }

    /** What the last run left under a path. */
    public Memo earlier(String path) {
        return earlier.getOrDefault(path, Memo.NONE);
    }

    /** The memo that fits a task's text, which has been read with this memory as the source of summaries. */
    public Memo of(ReadTask read, ProjectNames names) {
        String text = requireNonNull(texts.get(read.task().path()));
        Memo memo = earlier(read.task().path());
        return memo.text().equals(text) ? memo : memo.reread(text, read, names);
    }

    /** Leaves these memos, by path, for the next run. */
    public void keep(ProjectConfig config, Map<String, Memo> memos) {
        if (!conditions.isEmpty()) {
            folder.ifPresent(files -> files.write(config.directory(), conditions, memos, Redaction.ofBoundSql(config)));
        }
    }
}
