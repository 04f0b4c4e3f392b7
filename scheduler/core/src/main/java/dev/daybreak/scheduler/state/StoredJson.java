package dev.daybreak.scheduler.state;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.UncheckedIOException;
import org.jooq.JSONB;

/** The form in which records are kept in the state's JSON columns. */
public final class StoredJson {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModules(new Jdk8Module(), new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
            .build();

    private StoredJson() {}

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JSONB jsonb(Object value) {
        return JSONB.valueOf(write(value));
    }

    public static <T> T read(String json, Class<T> type) {
        return read(json, MAPPER.readerFor(type));
    }

    public static <T> T read(JSONB json, Class<T> type) {
        return read(json.data(), type);
    }

    public static <T> T read(JSONB json, TypeReference<T> type) {
        return read(json.data(), MAPPER.readerFor(type));
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // The public methods tie the type to the reader.
    private static <T> T read(String json, ObjectReader reader) {
        try {
            return reader.readValue(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
