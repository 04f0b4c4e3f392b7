package dev.daybreak.sql.parse;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.atn.ATN;

/** The words of the grammar. */
public final class Keywords {
    private static final Map<String, Integer> TYPES = IntStream.range(1, MaxComputeLexer.QUERY_OPEN)
            .boxed()
            .collect(toUnmodifiableMap(MaxComputeLexer.VOCABULARY::getSymbolicName, type -> type));

    private Keywords() {}

    /** In upper case. */
    public static Set<String> all() {
        return TYPES.keySet();
    }

    /** Whether there is any place where this word, as a name, needs backquotes. ORDER is read bare, but is risky so. */
    public static boolean isReserved(String word) {
        ATN grammar = MaxComputeParser._ATN;
        int type = tokenType(word);
        return type == MaxComputeLexer.ORDER
                || !grammar.nextTokens(grammar.ruleToStartState[MaxComputeParser.RULE_bareName])
                        .contains(type);
    }

    static int tokenType(String word) {
        return TYPES.getOrDefault(word.toUpperCase(Locale.ROOT), MaxComputeLexer.IDENTIFIER);
    }

    static boolean isKeyword(int tokenType) {
        return tokenType > 0 && tokenType < MaxComputeLexer.QUERY_OPEN;
    }
}
