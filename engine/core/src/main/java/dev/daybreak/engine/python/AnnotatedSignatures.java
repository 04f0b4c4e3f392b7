package dev.daybreak.engine.python;

import dev.daybreak.sql.function.ExternalSignature;
import dev.daybreak.sql.function.FunctionKind;
import dev.daybreak.sql.parse.Parser;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.syntax.SourceText;
import dev.daybreak.sql.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** Reads the text of an {@code @annotate}, such as {@code string,map<string,bigint>,*->double}. */
final class AnnotatedSignatures {

    private static final String ANY = "*";

    private AnnotatedSignatures() {}

    static ExternalSignature of(String function, Worker.Description description) {
        boolean table = description.kind() == FunctionKind.TABLE;
        String text = table && description.signature().isEmpty() ? "*->*" : description.signature();
        String[] sides = text.split("->", -1);
        if (sides.length != 2) {
            throw new DaybreakException(
                    PythonError.PYTHON_ERROR,
                    function + " needs a signature such as @annotate('string,bigint->string')");
        }
        List<String> parameters = split(sides[0]);
        List<String> results = split(sides[1]);
        if (results.isEmpty() || (!table && (results.size() > 1 || isOpen(results)))) {
            throw refusal(function, text, table ? "it names no result" : "it must name one result");
        }
        try {
            return new ExternalSignature(
                    description.kind(), types(parameters), isOpen(parameters), types(results), isOpen(results));
        } catch (DaybreakException badType) {
            throw refusal(function, text, badType.problem().message());
        }
    }

    /** Splits at the commas that are outside all brackets. */
    private static List<String> split(String list) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i <= list.length() && !list.isBlank(); i++) {
            char c = i < list.length() ? list.charAt(i) : ',';
            depth += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
            if (c == ',' && (depth == 0 || i == list.length())) {
                items.add(list.substring(start, i).strip());
                start = i + 1;
            }
        }
        return items;
    }

    private static boolean isOpen(List<String> items) {
        return !items.isEmpty() && items.get(items.size() - 1).equals(ANY);
    }

    private static List<DataType> types(List<String> items) {
        return items.stream()
                .limit(items.size() - (isOpen(items) ? 1L : 0L))
                .map(item -> Parser.type(SourceText.of("", item)))
                .toList();
    }

    private static DaybreakException refusal(String function, String signature, String reason) {
        return new DaybreakException(
                PythonError.PYTHON_ERROR, "the signature '" + signature + "' of " + function + " is wrong: " + reason);
    }
}
