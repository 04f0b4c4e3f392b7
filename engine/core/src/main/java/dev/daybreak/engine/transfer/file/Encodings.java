package dev.daybreak.engine.transfer.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;

/** Copies text between encodings. */
final class Encodings {
    private Encodings() {}

    /** @throws CharacterCodingException rather than put {@code ?} for what an encoding lacks */
    static void recode(InputStream from, Charset source, OutputStream to, Charset target) throws IOException {
        if (source.equals(target)) {
            from.transferTo(to);
            return;
        }
        try (Writer writer = new OutputStreamWriter(to, target.newEncoder())) {
            new InputStreamReader(from, source.newDecoder()).transferTo(writer);
        }
    }
}
