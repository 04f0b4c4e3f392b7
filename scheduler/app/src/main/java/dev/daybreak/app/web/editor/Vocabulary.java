package dev.daybreak.app.web.editor;

import com.google.common.base.Suppliers;
import dev.daybreak.app.json.Json;
import dev.daybreak.sql.function.FunctionCatalog;
import dev.daybreak.sql.parse.Keywords;
import java.util.List;
import java.util.function.Supplier;

/**
 * The dialect's words, taken from the grammar and the function catalogue so that the editor keeps no copy of them.
 *
 * @param reserved the keywords that need backquotes to serve as names
 */
record Vocabulary(List<String> keywords, List<String> reserved, List<Function> functions) {
    private static final Supplier<String> JSON = Suppliers.memoize(() -> Json.of(ofDialect()));

    record Function(String name, List<String> signatures) {}

    static String json() {
        return JSON.get();
    }

    private static Vocabulary ofDialect() {
        List<String> keywords = Keywords.all().stream().sorted().toList();
        return new Vocabulary(
                keywords,
                keywords.stream().filter(Keywords::isReserved).toList(),
                FunctionCatalog.names().stream()
                        // Operators are in the catalogue too, under their symbols.
                        .filter(name -> Character.isLetter(name.charAt(0)))
                        .sorted()
                        .map(name -> new Function(name, FunctionCatalog.signaturesOf(name)))
                        .toList());
    }
}
