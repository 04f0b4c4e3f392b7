package dev.daybreak.scheduler.reader;

import dev.daybreak.engine.workspace.ReaderRules;
import dev.daybreak.engine.workspace.ReaderWorkspace;
import dev.daybreak.project.config.ProjectConfig;
import dev.daybreak.project.config.SecretVariables;
import dev.daybreak.project.parameter.Variables;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** SQL as a reader has typed it. Its variables have the values that {@code daybreak sql} gives them. */
public record TypedQuery(String text, Optional<LocalDate> bizdate) implements Question {

    @Override
    public List<Statement> statements(ProjectConfig config, LocalDate today, ReaderWorkspace tables) {
        Variables variables =
                Variables.at(bizdate.orElse(today).plusDays(1).atStartOfDay()).with(config.params());
        SourceText script = SourceText.of("", text);
        refuseEnvironment(script, variables, config.secretVariables());
        return Parser.parse(variables.bind(script)).statements();
    }

    /** A value is usually put in the environment because it is secret, and {@code SELECT '${salt}'} would show it. */
    private static void refuseEnvironment(SourceText script, Variables variables, SecretVariables environment) {
        Set<String> all = Set.copyOf(environment.references().values());
        Set<String> withheld = variables.builtFrom(definition -> environment.refersTo(definition, all));
        script.substitute(placeholder -> {
            if (placeholder.hasBraces() && withheld.contains(placeholder.body())) {
                throw new DaybreakException(
                        ReaderRules.Refusal.READ_ONLY,
                        placeholder.position(),
                        placeholder.text() + " comes from the server's environment, which a query here cannot read");
            }
            return Optional.of("");
        });
    }
}
