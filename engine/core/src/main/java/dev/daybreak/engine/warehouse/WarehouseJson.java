package dev.daybreak.engine.warehouse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.daybreak.sql.table.TableName;
import dev.daybreak.sql.type.DataType;
import dev.daybreak.sql.type.DataType.Primitive;
import java.io.UncheckedIOException;

/** The stored form of the warehouse's records: their components, under their own names. */
final class WarehouseJson {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModules(new Jdk8Module(), new JavaTimeModule())
            .addModule(new SimpleModule().addKeyDeserializer(TableName.class, new TableNameKeys()))
            .addMixIn(DataType.class, TypeTags.class)
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .build();

    private WarehouseJson() {}

    static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> T read(String json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Primitive.class, name = "primitive"),
        @JsonSubTypes.Type(value = DataType.Decimal.class, name = "decimal"),
        @JsonSubTypes.Type(value = DataType.Varchar.class, name = "varchar"),
        @JsonSubTypes.Type(value = DataType.Char.class, name = "char"),
        @JsonSubTypes.Type(value = DataType.ArrayType.class, name = "array"),
        @JsonSubTypes.Type(value = DataType.MapType.class, name = "map"),
        @JsonSubTypes.Type(value = DataType.StructType.class, name = "struct")
    })
    private interface TypeTags {}

    private static final class TableNameKeys extends KeyDeserializer {
        @Override
        public Object deserializeKey(String key, DeserializationContext context) {
            return TableName.of(key);
        }
    }
}
