package dev.daybreak.project.memo;

import static java.util.Objects.requireNonNull;

import dev.daybreak.project.config.Located;
import dev.daybreak.project.schema.Lookups;
import dev.daybreak.project.source.Summary;
import dev.daybreak.project.task.TaskFunctions;
import dev.daybreak.project.task.TaskTables;
import dev.daybreak.project.task.TaskTables.Role;
import dev.daybreak.sql.advice.Advice;
import dev.daybreak.sql.problem.Code;
import dev.daybreak.sql.problem.ErrorCode;
import dev.daybreak.sql.problem.Position;
import dev.daybreak.sql.problem.Problem;
import dev.daybreak.sql.table.TableName;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a {@link Memo} as bytes, and reads it back. The format has no version, since only the same build reads it. */
final class MemoFormat {
    private static final Map<String, Code> CODES = Stream.<Code>concat(
                    Stream.of(Advice.values()), Stream.of(ErrorCode.values()))
            .collect(Collectors.toMap(Code::name, code -> code));
    private static final List<Role> ROLES = List.of(Role.values());

    private interface Writer<T> {
        void write(DataOutput out, T value) throws IOException;
    }

    private interface Reader<T> {
        T read(DataInput in) throws IOException;
    }

    private MemoFormat() {}

    /** @throws IOException if the memo holds something that the format cannot, such as a very long text */
    static void write(DataOutput out, Memo memo) throws IOException {
        out.writeUTF(memo.text());
        writeOptional(out, memo.summary(), MemoFormat::writeSummary);
        out.writeUTF(memo.definitions());
        writeAll(out, memo.defines(), MemoFormat::writeTable);
        writeLookups(out, memo.ofDefinitions());
        writeLookups(out, memo.ofCheck());
        writeOptional(out, memo.result(), MemoFormat::writeResult);
    }

    static Memo read(DataInput in) throws IOException {
        return new Memo(
                in.readUTF(),
                readOptional(in, MemoFormat::readSummary),
                in.readUTF(),
                Set.copyOf(readAll(in, MemoFormat::readTable)),
                readLookups(in),
                readLookups(in),
                readOptional(in, MemoFormat::readResult));
    }

    private static void writeSummary(DataOutput out, Summary summary) throws IOException {
        out.writeInt(summary.tables().uses().size());
        for (Map.Entry<TableName, TaskTables.Use> use : summary.tables().uses().entrySet()) {
            writeTable(out, use.getKey());
            writeLocated(out, use.getValue().mention());
            writeAll(out, use.getValue().roles(), (same, role) -> same.writeByte(ROLES.indexOf(role)));
        }
        writeAll(out, summary.functions().defined(), DataOutput::writeUTF);
        writeAll(out, summary.functions().needed(), DataOutput::writeUTF);
        out.writeInt(summary.priority());
    }

    private static Summary readSummary(DataInput in) throws IOException {
        SortedMap<TableName, TaskTables.Use> uses = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            uses.put(
                    readTable(in),
                    new TaskTables.Use(readLocated(in), Set.copyOf(readAll(in, same -> ROLES.get(same.readByte())))));
        }
        return new Summary(
                new TaskTables(uses),
                new TaskFunctions(
                        Set.copyOf(readAll(in, DataInput::readUTF)), Set.copyOf(readAll(in, DataInput::readUTF))),
                in.readInt());
    }

    private static void writeLookups(DataOutput out, Lookups lookups) throws IOException {
        writeAll(out, lookups.tables(), MemoFormat::writeTable);
        out.writeBoolean(lookups.complete());
    }

    private static Lookups readLookups(DataInput in) throws IOException {
        return new Lookups(Set.copyOf(readAll(in, MemoFormat::readTable)), in.readBoolean());
    }

    private static void writeResult(DataOutput out, Memo.Result result) throws IOException {
        out.writeUTF(result.key());
        writeAll(out, result.findings().problems(), MemoFormat::writeWarning);
        writeAll(out, result.findings().undefinedTables(), MemoFormat::writeWarning);
    }

    private static Memo.Result readResult(DataInput in) throws IOException {
        return new Memo.Result(
                in.readUTF(), new Findings(readAll(in, MemoFormat::readWarning), readAll(in, MemoFormat::readWarning)));
    }

    private static void writeWarning(DataOutput out, Problem warning) throws IOException {
        if (warning.isError() || !warning.code().equals(CODES.get(warning.code().name()))) {
            throw new IOException(
                    "cannot remember a problem with the code " + warning.code().name());
        }
        writeLocated(out, new Located(warning.message(), warning.path(), warning.position()));
        out.writeUTF(warning.code().name());
    }

    private static Problem readWarning(DataInput in) throws IOException {
        Located message = readLocated(in);
        return message.warning(requireNonNull(CODES.get(in.readUTF())), message.text());
    }

    private static void writeLocated(DataOutput out, Located located) throws IOException {
        out.writeUTF(located.text());
        out.writeUTF(located.path());
        out.writeInt(located.position().line());
        out.writeInt(located.position().column());
    }

    private static Located readLocated(DataInput in) throws IOException {
        return new Located(in.readUTF(), in.readUTF(), new Position(in.readInt(), in.readInt()));
    }

    private static void writeTable(DataOutput out, TableName table) throws IOException {
        out.writeUTF(table.namespace());
        out.writeUTF(table.name());
    }

    private static TableName readTable(DataInput in) throws IOException {
        return new TableName(in.readUTF(), in.readUTF());
    }

    private static <T> void writeOptional(DataOutput out, Optional<T> value, Writer<T> writer) throws IOException {
        out.writeBoolean(value.isPresent());
        if (value.isPresent()) {
            writer.write(out, value.get());
        }
    }

    private static <T> Optional<T> readOptional(DataInput in, Reader<T> reader) throws IOException {
        return in.readBoolean() ? Optional.of(reader.read(in)) : Optional.empty();
    }

    private static <T> void writeAll(DataOutput out, Collection<T> values, Writer<T> writer) throws IOException {
        out.writeInt(values.size());
        for (T value : values) {
            writer.write(out, value);
        }
    }

    private static <T> List<T> readAll(DataInput in, Reader<T> reader) throws IOException {
        List<T> values = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            values.add(reader.read(in));
        }
        return values;
    }
}
