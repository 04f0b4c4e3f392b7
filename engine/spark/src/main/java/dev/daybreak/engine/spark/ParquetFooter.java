package dev.daybreak.engine.spark;

import dev.daybreak.engine.Disk;
import dev.daybreak.engine.FileColumn;
import dev.daybreak.sql.type.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Writes Iceberg's field ids into the footer of a Parquet file that Spark has staged. Spark can write the ids of
 * columns and struct fields, but not those of an array's elements or a map's keys and values. Without them, Iceberg's
 * readers would find those parts empty.
 */
final class ParquetFooter {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
    private static final int TAIL = Integer.BYTES + MAGIC.length;

    private ParquetFooter() {}

    static long rows(Path path) {
        return Disk.unchecked(() -> {
            try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
                return read(file).getNum_rows();
            }
        });
    }

    /** Rewrites only the footer, and returns the file's number of rows. */
    static long stamp(Path path, List<FileColumn> columns) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            FileMetaData metadata = read(file);
            number(metadata.getSchema().listIterator(1), columns);
            ByteArrayOutputStream stamped = new ByteArrayOutputStream();
            Util.writeFileMetaData(metadata, stamped);

            file.write(stamped.toByteArray());
            file.writeInt(Integer.reverseBytes(stamped.size()));
            file.write(MAGIC);
            file.setLength(file.getFilePointer());
            return metadata.getNum_rows();
        }
    }

    /** Leaves the file at the footer's start. */
    private static FileMetaData read(RandomAccessFile file) throws IOException {
        file.seek(file.length() - TAIL);
        byte[] footer = new byte[Integer.reverseBytes(file.readInt())];
        long start = file.length() - TAIL - footer.length;
        file.seek(start);
        file.readFully(footer);
        file.seek(start);
        return Util.readFileMetaData(new ByteArrayInputStream(footer));
    }

    /** A schema lists its elements depth first, with one repeated group, which has no id, inside each array and map. */
    private static void number(Iterator<SchemaElement> elements, List<FileColumn> columns) {
        for (FileColumn column : columns) {
            elements.next().setField_id(column.id());
            if (column.type() instanceof DataType.ArrayType || column.type() instanceof DataType.MapType) {
                elements.next();
            }
            number(elements, column.parts());
        }
    }
}
