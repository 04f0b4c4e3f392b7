package dev.daybreak.sql.resolve;

import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.plan.Field;
import dev.daybreak.sql.plan.Relation;
import dev.daybreak.sql.plan.Trees;
import dev.daybreak.sql.plan.View;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.syntax.Command;
import dev.daybreak.sql.syntax.Definition;
import dev.daybreak.sql.syntax.Node;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.table.Column;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Replaces a view with its query at the place where the view is read. */
public final class Views {
    private Views() {}

    static Relation expand(Environment environment, View view, Node mention) {
        Context context = environment.context();
        if (view.hasParameters()) {
            throw mention.error(
                    ErrorCode.INVALID_ARGUMENT,
                    "view " + view.name() + " has parameters; give its arguments in brackets");
        }
        Relation placed = inside(
                context,
                view,
                mention,
                () -> environment.ofDefinition(Bindings.NONE).query(parse(view).query()));
        List<Column> columns = view.columns();
        return new Relation.Project(
                placed,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> context.assign(
                                columns.get(i).name(),
                                column(view, i, placed.fields(), mention).ref()))
                        .toList());
    }

    /** Errors and scans inside the view are placed at the mention, since the view's own text is in no file. */
    static Relation inside(Context context, View view, Node mention, Supplier<Relation> resolution) {
        // Scans with earlier ids are those of the view's arguments.
        int firstId = context.nextId();
        Relation rows = context.inView(view.name(), mention, () -> {
            try {
                return resolution.get();
            } catch (DaybreakException e) {
                throw mention.error(
                        e.problem().code(),
                        "in view " + view.name() + ": " + e.problem().message());
            }
        });
        return Trees.rewrite(
                rows,
                relation -> relation instanceof Relation.Scan scan && scan.id() > firstId
                        ? new Relation.Scan(scan.id(), scan.table(), scan.fields(), mention.position())
                        : relation);
    }

    /** Of a view with parameters. */
    public static Definition.CreateView definition(View view) {
        return (Definition.CreateView)
                Parser.parse(SourceText.of("", view.sql())).statements().get(0);
    }

    static Command.Select parse(View view) {
        return (Command.Select)
                Parser.parse(SourceText.of("", view.sql())).statements().get(0);
    }

    /** A view keeps the columns that it was created with, even when its {@code *} has come to mean more, or another order. */
    private static Field column(View view, int index, List<Field> fields, Node mention) {
        List<String> names = fields.stream().map(Field::name).toList();
        List<String> sources = view.sources();
        if (!sources.isEmpty() && Set.copyOf(sources).size() == sources.size() && names.containsAll(sources)) {
            return fields.get(names.indexOf(sources.get(index)));
        }
        if (fields.size() == view.columns().size()) {
            return fields.get(index);
        }
        String name = view.columns().get(index).name();
        return fields.stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow(() -> mention.error(
                        ErrorCode.UNKNOWN_COLUMN,
                        "view " + view.name() + " has lost its column " + name + "; create the view again"));
    }
}
