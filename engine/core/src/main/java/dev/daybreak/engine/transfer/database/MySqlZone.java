package dev.daybreak.engine.transfer.database;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;

/**
 * The time zone of a MySQL session, in which it shows TIMESTAMP values and reads NOW() and literals. It is the
 * project's zone if the server knows that zone. Many servers have no zone tables; the session then gets the project's
 * present offset from UTC, and this class converts times between the two.
 */
record MySqlZone(ZoneId project, ZoneId session) {
    /** The range of a TIMESTAMP, less a day at each end. */
    private static final Instant FIRST = Instant.parse("1970-01-02T00:00:00Z");

    private static final Instant LAST = Instant.parse("2038-01-18T00:00:00Z");
    private static final Instant RECENT = Instant.parse("2000-01-01T00:00:00Z");
    private static final Duration SEASON = Duration.ofDays(150);

    static MySqlZone set(Connection connection, ZoneId project) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (!project.getRules().isFixedOffset()) {
                for (String name : List.of(project.getId(), "SYSTEM")) {
                    if (agrees(statement, name, project.getRules())) {
                        statement.execute("SET time_zone = '" + name + "'");
                        return new MySqlZone(project, project);
                    }
                }
            }
            try (ResultSet now = statement.executeQuery("SELECT UNIX_TIMESTAMP()")) {
                now.next();
                ZoneOffset offset = project.getRules().getOffset(Instant.ofEpochSecond(now.getLong(1)));
                statement.execute("SET time_zone = '" + offset.getId().replace("Z", "+00:00") + "'");
                return new MySqlZone(project, offset);
            }
        }
    }

    /** Whether every time reads the same in the session as in the project. */
    boolean isExact() {
        return session.getRules().equals(project.getRules())
                || project.getRules().isFixedOffset();
    }

    /** Whether that holds at least for this century, as in China. */
    boolean isExactNowadays() {
        return isExact() || project.getRules().nextTransition(RECENT) == null;
    }

    LocalDateTime toProject(LocalDateTime shown) {
        return isExact() ? shown : LocalDateTime.ofInstant(shown.atZone(session).toInstant(), project);
    }

    /** A time that the clocks show twice stands for the first. */
    LocalDateTime toSession(LocalDateTime time) {
        return isExact() ? time : LocalDateTime.ofInstant(time.atZone(project).toInstant(), session);
    }

    /**
     * A server's zone tables may be out of date, so a name proves nothing. It is asked about every change of the
     * clocks.
     */
    private static boolean agrees(Statement statement, String name, ZoneRules rules) throws SQLException {
        List<Instant> samples = new ArrayList<>();
        for (Instant time = FIRST; time.isBefore(LAST); time = time.plus(SEASON)) {
            samples.add(time);
        }
        for (ZoneOffsetTransition change = rules.nextTransition(FIRST);
                change != null && change.getInstant().isBefore(LAST);
                change = rules.nextTransition(change.getInstant())) {
            samples.add(change.getInstant().minusSeconds(1));
            samples.add(change.getInstant());
        }
        String question = samples.stream()
                .map(time -> "CONVERT_TZ('%s', '+00:00', '%s') <=> '%s'"
                        .formatted(spell(time, ZoneOffset.UTC), name, spell(time, rules.getOffset(time))))
                .collect(joining(" AND ", "SELECT ", ""));
        try (ResultSet answer = statement.executeQuery(question)) {
            return answer.next() && answer.getBoolean(1);
        }
    }

    private static String spell(Instant time, ZoneOffset offset) {
        return StandardDialect.spell(LocalDateTime.ofInstant(time, offset));
    }
}
