package dev.daybreak.engine.transfer.database;

import com.google.common.base.CharMatcher;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;

/**
 * Adapts a query for a MySQL server that does not know the project's time zone. Such a session has a fixed offset from
 * UTC, which is wrong for half the year where there is daylight saving. A TIMESTAMP that is only selected can be
 * converted after it arrives, and a literal that it is compared with is converted here. Anything else that the server
 * would compute from a TIMESTAMP, such as its date, could be an hour out, so the query is refused.
 */
final class OffsetQuery {
    private static final Set<String> COMPARISONS = Set.of("=", "<=>", "<>", "!=", "<", "<=", ">", ">=");
    private static final Set<String> BEFORE_A_TERM = Set.of("where", "and", "or", "not", "on", "having", "when", "(");
    private static final Set<String> BEFORE_AN_ITEM = Set.of("select", "distinct", "by", ",");
    private static final Set<String> SAME_IN_ANY_ZONE = Set.of("count", "unix_timestamp");

    private final MySqlTokens tokens;
    private final MySqlZone zone;

    /** Each name that stands for a TIMESTAMP, and whether it stands for nothing else. */
    private final Map<String, Boolean> timestamps;

    private final NavigableMap<Integer, String> replacements = new TreeMap<>();

    private OffsetQuery(MySqlTokens tokens, MySqlZone zone, Map<String, Boolean> timestamps) {
        this.tokens = tokens;
        this.zone = zone;
        this.timestamps = new HashMap<>(timestamps);
    }

    static String adapt(String query, MySqlZone zone, Connection connection) throws SQLException {
        new MySqlViews(connection, zone).refuseIfTimesCouldBeOut(query);
        return adapt(query, zone, timestampsOf(MySqlTokens.of(query), connection));
    }

    static boolean isRightAsItIs(String query, MySqlZone zone, Connection connection) throws SQLException {
        MySqlTokens tokens = MySqlTokens.of(query);
        OffsetQuery offsetQuery = new OffsetQuery(tokens, zone, timestampsOf(tokens, connection));
        offsetQuery.followAliases();
        return offsetQuery.firstComputation().isEmpty() && offsetQuery.replacements.isEmpty();
    }

    static String adapt(String query, MySqlZone zone, Map<String, Boolean> timestamps) {
        OffsetQuery offsetQuery = new OffsetQuery(MySqlTokens.of(query), zone, timestamps);
        offsetQuery.followAliases();
        offsetQuery.firstComputation().ifPresent(name -> {
            throw new DaybreakException(
                    ErrorCode.UNSUPPORTED,
                    ("the server does not know the time zone %s, so what the query computes with %s could be an hour out;"
                                    + " load its zone tables with mysql_tzinfo_to_sql, or only select TIMESTAMP columns"
                                    + " and compare them with literals such as '2022-10-01 00:00:00'")
                            .formatted(zone.project(), name));
        });
        StringBuilder adapted = new StringBuilder(query);
        offsetQuery.replacements.descendingMap().forEach((index, text) -> {
            MatchResult token = offsetQuery.tokens.all().get(index);
            adapted.replace(token.start(), token.end(), text);
        });
        return adapted.toString();
    }

    private static Map<String, Boolean> timestampsOf(MySqlTokens tokens, Connection connection) throws SQLException {
        Map<String, Boolean> timestamps = new HashMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet columns = statement.executeQuery("""
                        SELECT lower(column_name), min(data_type = 'timestamp') FROM information_schema.columns
                        WHERE table_name IN (%1$s) AND table_schema IN (database(), %1$s)
                        GROUP BY 1 HAVING max(data_type = 'timestamp')""".formatted(tokens.namesAsLiterals()))) {
            while (columns.next()) {
                timestamps.put(columns.getString(1), columns.getBoolean(2));
            }
        }
        return timestamps;
    }

    /** An alias of a TIMESTAMP is one too, and a TIMESTAMP's name that is given to something else is in doubt. */
    private void followAliases() {
        Set<Integer> ofTimestamps = new HashSet<>();
        for (int i = 0; i < tokens.all().size(); i++) {
            if (isTimestamp(i)) {
                int next = use(i).last() + 1;
                int alias = tokens.at(next).equals("as") ? next + 1 : next;
                if (tokens.isName(alias) && Set.of(",", "from").contains(tokens.at(alias + 1))) {
                    timestamps.putIfAbsent(tokens.name(alias), isCertain(i));
                    ofTimestamps.add(alias);
                }
            } else if (tokens.at(i - 1).equals("as") && !ofTimestamps.contains(i)) {
                timestamps.replace(tokens.name(i), false);
            }
        }
    }

    /** Converts the literals on its way, and stops at a name that is used in a manner that cannot be made right. */
    private Optional<String> firstComputation() {
        for (int i = 0; i < tokens.all().size(); i++) {
            if (isTimestamp(i) ? !isRight(use(i), isCertain(i)) : convertsEpochSeconds(i)) {
                return Optional.of(tokens.name(i));
            }
        }
        return Optional.empty();
    }

    /** The tokens from a column's qualifier to its name, with any MIN or MAX around them. */
    private record Use(int first, int last) {}

    private Use use(int name) {
        int first = name;
        while (tokens.at(first - 1).equals(".")) {
            first -= 2;
        }
        return isSoleArgument(new Use(first, name), Set.of("min", "max"))
                ? new Use(first - 2, name + 1)
                : new Use(first, name);
    }

    private boolean isRight(Use use, boolean certain) {
        String before = tokens.at(use.first() - 1);
        int next = use.last() + 1;
        if (isSoleArgument(use, SAME_IN_ANY_ZONE)) {
            return certain || tokens.at(use.first() - 2).equals("count");
        }
        if (BEFORE_A_TERM.contains(before) && COMPARISONS.contains(tokens.at(next))) {
            return tokens.at(next + 1).equals("now") || (certain && convertLiteral(next + 1) > 0);
        }
        if (BEFORE_A_TERM.contains(before) && tokens.at(next).equals("between")) {
            int and = convertLiteral(next + 1);
            return certain && and > 0 && convertLiteral(and + 1) > 0;
        }
        return tokens.at(next).equals("is") || (BEFORE_AN_ITEM.contains(before) && isWholeItem(use));
    }

    /** Whether it stands alone in a list of SELECT, GROUP BY or ORDER BY. */
    private boolean isWholeItem(Use use) {
        int bracket = tokens.openBracket(use.first());
        int next = use.last() + 1;
        return (bracket < 0 || Set.of("select", "with", "partition", "order").contains(tokens.at(bracket + 1)))
                && (Set.of(",", ")", "").contains(tokens.at(next)) || tokens.isName(next))
                && !Set.of("between", "in", "like", "not", "regexp", "div").contains(tokens.at(next));
    }

    /** Returns the index after the literal, or -1 if the operand there is anything but a literal time. */
    private int convertLiteral(int index) {
        boolean typed = Set.of("date", "timestamp").contains(tokens.at(index));
        int literal = typed ? index + 1 : index;
        Optional<LocalDateTime> time = MySqlTimes.parse(CharMatcher.anyOf("'\"").trimFrom(tokens.at(literal)));
        if (time.isEmpty() || Set.of("+", "-", ".").contains(tokens.at(literal + 1))) {
            return -1;
        }
        if (typed) {
            replacements.put(index, "TIMESTAMP");
        }
        replacements.put(literal, "'" + StandardDialect.spell(zone.toSession(time.get())) + "'");
        return literal + 1;
    }

    private boolean convertsEpochSeconds(int index) {
        return tokens.at(index).equals("from_unixtime")
                || (tokens.at(index).equals("unix_timestamp")
                        && !tokens.at(index + 2).equals(")")
                        && !isTimestamp(tokens.at(index + 3).equals(".") ? index + 4 : index + 2));
    }

    private boolean isSoleArgument(Use use, Set<String> functions) {
        return functions.contains(tokens.at(use.first() - 2))
                && tokens.at(use.first() - 1).equals("(")
                && tokens.at(use.last() + 1).equals(")");
    }

    /** A name that follows a value or AS is being given, not used. */
    private boolean isTimestamp(int index) {
        boolean isAlias = tokens.at(index - 1).equals("as")
                || (Set.of(",", "from").contains(tokens.at(index + 1))
                        && (tokens.at(index - 1).equals(")") || timestamps.containsKey(tokens.name(index - 1))));
        return tokens.isName(index)
                && timestamps.containsKey(tokens.name(index))
                && !isAlias
                && !tokens.at(index + 1).equals(".")
                && !tokens.at(index + 1).startsWith("'");
    }

    private boolean isCertain(int index) {
        return timestamps.getOrDefault(tokens.name(index), false);
    }
}
