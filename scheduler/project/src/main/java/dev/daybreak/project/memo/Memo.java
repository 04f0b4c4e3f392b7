package dev.daybreak.project.memo;

import dev.daybreak.project.schema.KnownTables;
import dev.daybreak.project.schema.Lookups;
import dev.daybreak.project.source.ReadTask;
import dev.daybreak.project.source.Summary;
import dev.daybreak.sql.lineage.Lineage;
import dev.daybreak.sql.table.ProjectNames;
import dev.daybreak.sql.table.TableName;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What one run of {@code validate} has learnt about one script.
 *
 * @param text a digest of the script's text and of the time that it was bound for
 * @param definitions a digest of the statements that bear on schemas
 * @param defines the tables and views that it creates or alters
 * @param ofDefinitions what working out those tables has asked for
 * @param ofCheck what checking the whole script has asked for
 */
public record Memo(
        String text,
        Optional<Summary> summary,
        String definitions,
        Set<TableName> defines,
        Lookups ofDefinitions,
        Lookups ofCheck,
        Optional<Result> result) {

    /** For a script that was never seen. */
    public static final Memo NONE =
            new Memo("", Optional.empty(), "", Set.of(), Lookups.UNKNOWN, Lookups.UNKNOWN, Optional.empty());

    /** Findings, which hold for as long as the text stays the same and all else that they depend on gives this key. */
    public record Result(String key, Findings findings) {}

    public Memo {
        defines = Set.copyOf(defines);
    }

    /** For the script as it has now been parsed. The lookups stay, as a guess at what it will ask for. */
    public Memo reread(String newText, ReadTask read, ProjectNames names) {
        Set<TableName> defined = KnownTables.definedIn(Lineage.ofDefinitions(read.script(), names));
        ValueDigest digest = new ValueDigest();
        KnownTables.definitionsIn(read.script())
                .forEach(statement -> digest.add(statement.span().text()));
        new TreeSet<>(defined).forEach(table -> digest.add(table.toString()));
        return new Memo(newText, read.summary(), digest.finish(), defined, ofDefinitions, ofCheck, Optional.empty());
    }

    /** For the script as it has now been checked. */
    public Memo asking(Lookups definitionsAsked, Lookups checkAsked) {
        return new Memo(text, summary, definitions, defines, definitionsAsked, checkAsked, Optional.empty());
    }

    public Memo with(Result found) {
        return new Memo(text, summary, definitions, defines, ofDefinitions, ofCheck, Optional.of(found));
    }
}
