package io.github.indexfit.io.internal.parquet;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.json.JsonTreeReader;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * What Parquet's own types cannot say, and so pandas, Arrow and Spark note in the footer: the index, categories and the
 * units of durations. It needs none of Parquet's classes, so the Spark job uses it too.
 */
public final class WriterSchema {
    /** In the order of Arrow's codes. */
    private static final List<TimeUnit> ARROW_UNITS =
            List.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS);

    private static final int ARROW_PREFIX = 8;

    private final Set<String> index = new HashSet<>();
    private final Set<String> categories = new HashSet<>();
    private final Set<String> timedeltas = new HashSet<>();
    private final Map<String, TimeUnit> units = new HashMap<>();

    /** From the footer's pairs of keys and values. */
    public WriterSchema(String file, Map<String, String> entries) {
        try {
            readPandas(json(entries.get("pandas")));
            readSpark(json(entries.get("org.apache.spark.sql.parquet.row.metadata")), "");
            readArrow(entries.get("ARROW:schema"));
        } catch (RuntimeException | StackOverflowError e) {
            throw new InvalidInputException(
                    file + " has a damaged description of its columns in its footer. Copy or write it again.");
        }
    }

    /** Pandas stores an index that has no name under one of this form. */
    public static String shownName(String name) {
        return name.startsWith("__index_level_") ? "" : name;
    }

    /** Whether pandas calls the column a duration, which fastparquet stores as a time of day. */
    boolean isTimedelta(String name) {
        return timedeltas.contains(name);
    }

    /** A column's type, given the one that Parquet itself has for it. A record's members are named record.member. */
    public ColumnType type(String name, ColumnType stored) {
        return new ColumnType(
                categories.contains(name) ? ColumnType.Values.CATEGORY : stored.values(),
                index.contains(name) ? ColumnType.Origin.INDEX : stored.origin(),
                stored.unit() == null ? units.get(name) : stored.unit());
    }

    private static JsonObject json(@Nullable String text) {
        return text == null ? new JsonObject() : JsonTreeReader.readForeign(text);
    }

    private void readPandas(JsonObject pandas) {
        // An index that only counts the rows is described by an object, and has no column.
        for (String name : items(pandas, "index_columns", String.class)) {
            index.add(CellWords.clean(name));
        }
        for (JsonObject column : items(pandas, "columns", JsonObject.class)) {
            Object stored = column.get("field_name");
            String name = CellWords.clean(String.valueOf(stored == null ? column.get("name") : stored));
            if ("categorical".equals(column.get("pandas_type"))) {
                categories.add(name);
            }
            if (String.valueOf(column.get("numpy_type")).startsWith("timedelta")) {
                timedeltas.add(name);
            }
        }
    }

    private void readSpark(JsonObject struct, String prefix) {
        for (JsonObject field : items(struct, "fields", JsonObject.class)) {
            String name = prefix + field.get("name");
            Object type = field.get("type");
            if (type instanceof JsonObject inner) {
                readSpark(inner, name + ".");
            } else if (String.valueOf(type).matches("interval (day|hour|minute|second).*")) {
                units.put(CellWords.clean(name), TimeUnit.MICROSECONDS);
            }
        }
    }

    private static <T> List<T> items(JsonObject parent, String key, Class<T> type) {
        return parent.get(key) instanceof List<?> list
                ? list.stream().filter(type::isInstance).map(type::cast).toList()
                : List.of();
    }

    /** A message of Arrow's stream format: its length, after a mark of −1 in all but the oldest files, and a schema. */
    private void readArrow(@Nullable String base64) {
        if (base64 == null) {
            return;
        }
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getMimeDecoder().decode(base64));
        bytes.position(bytes.getInt(0) == -1 ? ARROW_PREFIX : Integer.BYTES);
        Schema schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
        for (int k = 0; k < schema.fieldsLength(); k++) {
            readArrow(schema.fields(k), String.valueOf(schema.fields(k).name()));
        }
    }

    private void readArrow(Field field, String name) {
        if (field.dictionary() != null) {
            categories.add(CellWords.clean(name));
        }
        if (field.typeType() == Type.Duration) {
            units.put(CellWords.clean(name), ARROW_UNITS.get(((Duration) field.type(new Duration())).unit()));
        }
        for (int k = 0; k < field.childrenLength(); k++) {
            Field child = field.children(k);
            readArrow(child, field.typeType() == Type.Struct_ ? name + "." + child.name() : name);
        }
    }
}
