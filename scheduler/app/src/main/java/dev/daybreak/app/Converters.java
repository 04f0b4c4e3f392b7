package dev.daybreak.app;

import dev.daybreak.project.calendar.Bizdates;
import dev.daybreak.project.calendar.InstanceKey;
import dev.daybreak.project.config.Values;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** How dates, times and durations are typed on the command line. */
final class Converters {
    private Converters() {}

    static CommandLine registerOn(CommandLine commandLine) {
        return commandLine
                .registerConverter(LocalDate.class, Converters::date)
                .registerConverter(LocalTime.class, Converters::time)
                .registerConverter(InstanceKey.class, Converters::instance)
                .registerConverter(Duration.class, Converters::duration);
    }

    private static InstanceKey instance(String text) {
        int at = text.lastIndexOf('@');
        if (at < 1) {
            throw new TypeConversionException(
                    text + " is not an instance; write one as orders@20221001 or clicks@20221001T13:05");
        }
        String[] when = text.substring(at + 1).split("T", 2);
        return new InstanceKey(
                text.substring(0, at), date(when[0]), when.length == 1 ? InstanceKey.WHOLE_DAY : time(when[1]));
    }

    private static Duration duration(String text) {
        return Values.typedDuration(text)
                .orElseThrow(() -> new TypeConversionException(
                        text + " is not a duration longer than zero; write one as 30m, 2h or 1d"));
    }

    private static LocalDate date(String text) {
        return Bizdates.parse(text)
                .orElseThrow(() ->
                        new TypeConversionException(text + " is not a date; write one as 20221001 or 2022-10-01"));
    }

    private static LocalTime time(String text) {
        try {
            return LocalTime.parse(text, DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT));
        } catch (DateTimeParseException e) {
            throw new TypeConversionException(text + " is not a time of day; write one as 13:05");
        }
    }
}
