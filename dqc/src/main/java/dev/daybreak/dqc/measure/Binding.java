package dev.daybreak.dqc.measure;

import dev.daybreak.dqc.rule.SqlFragment;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.syntax.Expression;
import dev.daybreak.sql.syntax.Name;
import dev.daybreak.sql.syntax.SourceText;

/** Gives the variables in a check's SQL the values of one run. */
@FunctionalInterface
public interface Binding {

    SourceText bind(SourceText sql);

    /** @throws DaybreakException unless the fragment is a column's name alone */
    default Name column(SqlFragment fragment) {
        if (parse(fragment) instanceof Expression.Column column
                && column.parts().size() == 1) {
            return column.parts().get(0);
        }
        throw new DaybreakException(Problem.error(
                fragment.path(),
                fragment.position(),
                ErrorCode.INVALID_CHECK,
                "expected a column's name, found " + fragment.text()));
    }

    default Expression parse(SqlFragment fragment) {
        return Parser.expression(bind(SourceText.of(fragment.path(), fragment.text(), fragment.position())));
    }
}
