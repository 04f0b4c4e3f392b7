package dev.daybreak.sql.advice;

import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.problem.Suggestions;
import dev.daybreak.sql.syntax.Hint;
import dev.daybreak.sql.syntax.QueryBody;
import dev.daybreak.sql.syntax.TableExpression;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MAPJOIN hints that MaxCompute cannot follow. */
final class MapJoinAdvice {
    private MapJoinAdvice() {}

    static Stream<Problem> find(InspectedStatement subject) {
        return subject.all(QueryBody.Select.class)
                .flatMap(select -> select.hints().stream()
                        .filter(hint -> Suggestions.slips(hint.name().value(), "mapjoin") <= 1)
                        .flatMap(hint -> misuse(select, hint).stream()
                                .map(message -> hint.span().warning(Advice.MAPJOIN_MISUSE, message))));
    }

    private static Optional<String> misuse(QueryBody.Select select, Hint hint) {
        if (!hint.name().value().equals("mapjoin")) {
            return Optional.of(SelectParts.quoted(hint.name()) + " is no hint, and is ignored; write MAPJOIN");
        }
        List<String> small = hint.arguments();
        List<TableExpression.Join> joins = SelectParts.joins(select.from());
        if (joins.isEmpty()) {
            return Optional.of("this SELECT has no join, so MAPJOIN does nothing; put it in the SELECT that joins");
        }
        List<String> labels = labels(select.from());
        Optional<String> stranger =
                small.stream().filter(name -> !labels.contains(name)).findFirst();
        if (small.isEmpty() || stranger.isPresent()) {
            return Optional.of("MAPJOIN names "
                    + stranger.map(name -> name + ", which is no alias here").orElse("no table")
                    + "; name the small one of " + String.join(", ", labels));
        }
        return joins.stream()
                .flatMap(join -> wrongSide(join, small).stream())
                .findFirst()
                .or(() -> Optional.of("MAPJOIN names every table, but one must be streamed; leave the largest out")
                        .filter(message -> small.containsAll(labels)));
    }

    private static Optional<String> wrongSide(TableExpression.Join join, List<String> small) {
        List<String> left = labels(join.left());
        List<String> right = labels(join.right());
        return switch (join.type()) {
            case INNER, CROSS -> Optional.empty();
            case LEFT, LEFT_SEMI, LEFT_ANTI ->
                small.containsAll(left) ? Optional.of(mustBeLarge(join, left, right)) : Optional.empty();
            case RIGHT -> small.containsAll(right) ? Optional.of(mustBeLarge(join, right, left)) : Optional.empty();
            case FULL ->
                small.containsAll(left) || small.containsAll(right)
                        ? Optional.of("MAPJOIN cannot be used in a FULL JOIN, which keeps the rows of both sides;"
                                + " remove the hint")
                        : Optional.empty();
        };
    }

    private static String mustBeLarge(TableExpression.Join join, List<String> kept, List<String> other) {
        return "a %s JOIN returns the rows of %s, so that must be the large side; write MAPJOIN(%s) if it is small, or remove the hint"
                .formatted(join.type().name().replace('_', ' '), String.join(", ", kept), String.join(", ", other));
    }

    private static List<String> labels(@Nullable TableExpression from) {
        return SelectParts.sources(from).stream().map(SelectParts::label).toList();
    }
}
