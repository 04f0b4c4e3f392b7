package dev.daybreak.sql.syntax;

import java.util.List;

/** A parsed file. */
public record Script(SourceText source, List<Statement> statements) {
    public Script {
        statements = List.copyOf(statements);
    }
}
