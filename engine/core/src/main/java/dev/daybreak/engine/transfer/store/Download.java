package dev.daybreak.engine.transfer.store;

import com.google.common.base.Strings;
import dev.daybreak.engine.Disk;
import dev.daybreak.sql.location.ObjectAddress;
import dev.daybreak.sql.problem.DaybreakException;
import dev.daybreak.sql.problem.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Copies one version of an object into a file. The SDK retries a failed request but not a response that breaks off
 * midway, so this class asks again for the remaining bytes. It fails if the object has changed meanwhile.
 */
final class Download {
    private static final int BUFFER = 1 << 16;

    private final S3Client client;
    private final ObjectAddress address;
    private final StoredObject object;
    private long copied;

    Download(S3Client client, ObjectAddress address, StoredObject object) {
        this.client = client;
        this.address = address;
        this.object = object;
    }

    static DaybreakException changed(ObjectAddress address) {
        return new DaybreakException(
                ErrorCode.BAD_FILE,
                address + " changed while it was read; rerun when it is complete, which --@wait_for=file:… awaits");
    }

    /** @param file exists already, so that a download which has been given up cannot bring it back */
    Path into(Path file) {
        try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
            int fruitless = 0;
            long furthest = 0;
            while (copied < object.size()) {
                Optional<IOException> cut = copyRest(out);
                fruitless = copied > furthest ? 0 : fruitless + 1;
                furthest = Math.max(furthest, copied);
                if (fruitless == Clients.TRIES) {
                    throw SdkClientException.create(
                            "it ended after " + copied + " of " + object.size() + " bytes", cut.orElse(null));
                }
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a fault of the network. One of the disk is thrown, since asking again would not help. */
    private Optional<IOException> copyRest(FileChannel out) {
        try (ResponseInputStream<GetObjectResponse> in = rest()) {
            GetObjectResponse answer = in.response();
            // A server may ignore the range and the condition, so the answer itself must show what it holds.
            if (answer.contentRange() == null) {
                copied = 0;
            }
            long size = answer.contentLength() == null ? object.size() : copied + answer.contentLength();
            if (!object.equals(new StoredObject(object.key(), size, Strings.nullToEmpty(answer.eTag())))) {
                in.abort();
                throw changed(address);
            }
            byte[] buffer = new byte[BUFFER];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                ByteBuffer bytes = ByteBuffer.wrap(buffer, 0, count);
                while (bytes.hasRemaining()) {
                    copied += Disk.unchecked(() -> out.write(bytes, copied));
                }
            }
            return Optional.empty();
        } catch (IOException cut) {
            return Optional.of(cut);
        }
    }

    private ResponseInputStream<GetObjectResponse> rest() {
        try {
            return client.getObject(request -> request.bucket(address.bucket())
                    .key(address.key())
                    .ifMatch('"' + object.tag() + '"')
                    .range(copied == 0 ? null : "bytes=" + copied + "-"));
        } catch (S3Exception e) {
            if (Set.of(404, 412, 416).contains(e.statusCode())) {
                throw changed(address);
            }
            throw e;
        }
    }
}
