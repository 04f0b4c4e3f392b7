package dev.daybreak.sql.function;

import java.util.ArrayList;
import java.util.List;

/**
 * SQL with holes, in which the catalogue is written:
 *
 * <ul>
 *   <li><code>{name}</code> is an argument, or a list of them; <code>{name.2}</code> is the third of a list;
 *   <li>{@code #name(a, b)} is one of the {@link Fragments};
 *   <li>{@code @name(a, b)} is an aggregate or window function of the engine, which gets the call's {@link AggregateClauses};
 *   <li>{@code _name} is a lambda's parameter.
 * </ul>
 *
 * <p>Strings, lambdas and the functions in {@link Expansion} are spelled DuckDB's way even for Spark, so that one
 * template can often serve both.
 */
record Template(List<Part> parts) {

    sealed interface Part {}

    /** Punctuation, spaces and numbers. */
    record Verbatim(String sql) implements Part {}

    record Word(String text) implements Part {}

    record Text(String value) implements Part {}

    /** {@code lambda _a, _b:} */
    record LambdaHead(List<String> parameters) implements Part {}

    /**
     * @param index the place in a list of arguments, or {@link #ALL}
     * @param afterLambda whether it may be computed once for each element of an array
     */
    record Hole(String name, int index, boolean afterLambda) implements Part {
        static final int ALL = -1;
    }

    record Invocation(boolean aggregate, String name, List<Template> arguments) implements Part {}

    static Template parse(String text) {
        return new Reader(text).template(false);
    }

    /** All parts, with those inside invocations. */
    List<Part> flattened() {
        List<Part> all = new ArrayList<>();
        for (Part part : parts) {
            all.add(part);
            if (part instanceof Invocation invocation) {
                invocation.arguments().forEach(argument -> all.addAll(argument.flattened()));
            }
        }
        return all;
    }

    private static final class Reader {
        private final String text;
        private int at;
        private boolean afterLambda;

        Reader(String text) {
            this.text = text;
        }

        Template template(boolean asArgument) {
            List<Part> parts = new ArrayList<>();
            int depth = 0;
            while (at < text.length()) {
                char next = text.charAt(at);
                if (asArgument && depth == 0 && (next == ',' || next == ')')) {
                    break;
                }
                depth += (next == '(' || next == '[' ? 1 : 0) - (next == ')' || next == ']' ? 1 : 0);
                parts.add(part(next));
            }
            return new Template(parts);
        }

        private Part part(char first) {
            if (Character.isLetter(first) || first == '_') {
                return word();
            }
            at++;
            return switch (first) {
                case '\'' -> string();
                case '{' -> hole();
                case '#', '@' -> invocation(first == '@');
                case '"', '`' -> new Verbatim(first + upTo(first) + first);
                case ' ', '\n' -> space();
                default -> new Verbatim(String.valueOf(first));
            };
        }

        private Part word() {
            int start = at;
            while (at < text.length() && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '_')) {
                at++;
            }
            String word = text.substring(start, at);
            if (!word.equals("lambda")) {
                return new Word(word);
            }
            afterLambda = true;
            return new LambdaHead(List.of(upTo(':').replace(" ", "").split(",", -1)));
        }

        private Part string() {
            StringBuilder value = new StringBuilder(upTo('\''));
            while (text.startsWith("'", at)) {
                at++;
                value.append('\'').append(upTo('\''));
            }
            return new Text(value.toString());
        }

        private Part hole() {
            String[] name = upTo('}').split("\\.", -1);
            return new Hole(name[0], name.length == 1 ? Hole.ALL : Integer.parseInt(name[1]), afterLambda);
        }

        private Part invocation(boolean aggregate) {
            String name = upTo('(');
            List<Template> arguments = new ArrayList<>();
            while (text.charAt(at) != ')') {
                at += arguments.isEmpty() ? 0 : 1;
                skipSpaces();
                arguments.add(template(true));
            }
            at++;
            return new Invocation(aggregate, name, arguments);
        }

        private Part space() {
            skipSpaces();
            return new Verbatim(" ");
        }

        private void skipSpaces() {
            while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
                at++;
            }
        }

        private String upTo(char end) {
            int start = at;
            at = text.indexOf(end, start) + 1;
            return text.substring(start, at - 1);
        }
    }
}
