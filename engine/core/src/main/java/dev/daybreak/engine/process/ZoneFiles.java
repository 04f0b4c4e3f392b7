package dev.daybreak.engine.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.daybreak.engine.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives the value of {@code TZ} that makes a child process use a given time zone. Java's name for the zone is not
 * always safe: the C library silently uses UTC for a name that it does not know, and reads {@code UTC+8} as eight hours
 * behind UTC. If the machine has no file for the zone, this class writes one.
 *
 * @param installed the machine's zone files, which may be missing or lack old names
 * @param written where a file is made from Java's own rules for a zone that the machine lacks
 */
record ZoneFiles(Path installed, Path written) {
    private static final Instant FIRST = Instant.parse("1800-01-01T00:00:00Z");
    private static final Instant LAST = Instant.parse("2200-01-01T00:00:00Z");
    private static final int HOUR = 3600;

    /** Each abbreviation takes this many bytes, which fit {@code +080543} and a closing zero. */
    private static final int ABBREVIATION = 8;

    private record LocalType(ZoneOffset offset, boolean daylight) {}

    /** The value for {@code TZ}. A name is preferred, since Java and Node understand nothing else. */
    String variableFor(ZoneId zone) {
        if (!(zone.normalized() instanceof ZoneOffset offset)) {
            return isInstalled(zone.getId())
                    ? zone.getId()
                    : Disk.unchecked(() -> write(zone)).toString();
        }
        int west = -offset.getTotalSeconds();
        if (west == 0) {
            return "UTC";
        }
        String name = "Etc/GMT" + (west > 0 ? "+" : "") + west / HOUR;
        return west % HOUR == 0 && isInstalled(name)
                ? name
                : "<" + abbreviation(offset) + ">" + ZoneOffset.ofTotalSeconds(west);
    }

    private boolean isInstalled(String name) {
        return Files.isRegularFile(installed.resolve(name));
    }

    /** The file is named by its content and appears whole, so processes and versions of Java can share the folder. */
    private Path write(ZoneId zone) throws IOException {
        byte[] content = tzif(zone.getRules());
        Path file = written.resolve(zone.getId().replace('/', '-') + "-"
                + Hashing.sha256().hashBytes(content).toString().substring(0, 16));
        if (!Files.exists(file)) {
            Path partial = Files.createTempFile(Files.createDirectories(written), "partial", "");
            Disk.sync(Files.write(partial, content));
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }

    /** Version 2 of the format in RFC 8536, with every transition spelled out. */
    private static byte[] tzif(ZoneRules rules) {
        List<Instant> times = new ArrayList<>(List.of(FIRST));
        for (ZoneOffsetTransition next = rules.nextTransition(FIRST);
                next != null && next.getInstant().isBefore(LAST);
                next = rules.nextTransition(next.getInstant())) {
            times.add(next.getInstant());
        }
        // The format leaves the time after the last transition undefined.
        times.add(LAST);
        List<LocalType> typeAtTime = times.stream()
                .map(time -> new LocalType(rules.getOffset(time), rules.isDaylightSavings(time)))
                .toList();
        List<LocalType> types = typeAtTime.stream().distinct().toList();

        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        // Readers skip the block for version 1, but it must be there.
        writeHeader(out, 0, 1);
        writeTypes(out, types.subList(0, 1));
        writeHeader(out, times.size(), types.size());
        times.forEach(time -> out.writeLong(time.getEpochSecond()));
        typeAtTime.forEach(type -> out.writeByte(types.indexOf(type)));
        writeTypes(out, types);
        out.write("\n\n".getBytes(US_ASCII));
        return out.toByteArray();
    }

    private static void writeHeader(ByteArrayDataOutput out, int times, int types) {
        out.write("TZif2".getBytes(US_ASCII));
        // Fifteen bytes are reserved, and three counts are for leap seconds and indicators, of which there are none.
        out.write(new byte[15 + 3 * Integer.BYTES]);
        out.writeInt(times);
        out.writeInt(types);
        out.writeInt(types * ABBREVIATION);
    }

    private static void writeTypes(ByteArrayDataOutput out, List<LocalType> types) {
        for (int i = 0; i < types.size(); i++) {
            out.writeInt(types.get(i).offset().getTotalSeconds());
            out.writeBoolean(types.get(i).daylight());
            out.writeByte(i * ABBREVIATION);
        }
        for (LocalType type : types) {
            byte[] name = abbreviation(type.offset()).getBytes(US_ASCII);
            out.write(name);
            out.write(new byte[ABBREVIATION - name.length]);
        }
    }

    private static String abbreviation(ZoneOffset offset) {
        return offset.equals(ZoneOffset.UTC) ? "+00" : offset.getId().replace(":", "");
    }
}
