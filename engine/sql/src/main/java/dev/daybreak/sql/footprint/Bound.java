package dev.daybreak.sql.footprint;

import dev.daybreak.sql.format.SyntaxFormat;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.prune.Constants;
import dev.daybreak.sql.resolve.DeclaredSchemas;
import dev.daybreak.sql.resolve.Resolver;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Literal;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.syntax.Statement;
import dev.daybreak.sql.table.ProjectNames;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Pattern;

/** The value that a condition compares a column with. */
record Bound(String value, boolean numeric) {
    private static final Pattern NUMBER_OR_TIME = Pattern.compile("[-+]?[0-9][-0-9.:/ T]*");

    /** No function that reads the clock is evaluated, so any clock will do. */
    private static final Clock ANY_CLOCK = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);

    /**
     * Empty unless the value is certain. An expression's text cannot stand in for its value, since two dates spell
     * {@code substr('${bizdate}', 1, 6)} differently and may mean the same month.
     */
    static Optional<Bound> of(Expression written) {
        if (written instanceof Literal.Text text) {
            return Optional.of(new Bound(text.value(), false));
        }
        if (written instanceof Literal.Numeric number) {
            return Optional.of(new Bound(number.digits(), true));
        }
        return evaluated(written)
                .map(value -> value instanceof LocalDateTime time
                        ? new Bound(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time), false)
                        : new Bound(value.toString(), value instanceof Long));
    }

    /**
     * The layout of a text that may be read as a number or a time, such as {@code 0000-00-00}. The column's type is not
     * known here, and only texts of one layout are in the same order for every type: '8' comes after '10' as a text, and
     * before it as a number.
     */
    Optional<String> layout() {
        return !numeric && NUMBER_OR_TIME.matcher(value).matches()
                ? Optional.of(value.startsWith("-") ? value : value.replaceAll("[0-9]", "0"))
                : Optional.empty();
    }

    private static Optional<Object> evaluated(Expression written) {
        try {
            Statement select = Parser.parse(SourceText.of("", "SELECT " + SyntaxFormat.expression(written)))
                    .statements()
                    .get(0);
            return new Resolver(ProjectNames.NONE, ZoneOffset.UTC, ANY_CLOCK)
                    .resolve(select, new DeclaredSchemas()).relations().stream()
                            .findFirst()
                            .flatMap(relation -> relation instanceof Relation.Project row
                                    ? Constants.value(row.columns().get(0).value())
                                    : Optional.empty());
        } catch (DaybreakException notAConstant) {
            return Optional.empty();
        }
    }
}
