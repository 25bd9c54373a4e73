package io.github.indexfit.io.internal.json;

import java.io.CharConversionException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads one JSON object. Every number becomes a double, and an array of numbers and nulls becomes a double[]. */
public final class JsonTreeReader {
    private static final int DEEPEST = 16;

    private final JsonParser parser;

    private JsonTreeReader(JsonParser parser) {
        this.parser = parser;
    }

    /**
     * Reads UTF-8 or UTF-16, with or without a byte-order mark.
     *
     * @throws JsonFault if the text is not one object of at most {@code mostBytes}
     */
    public static JsonObject read(InputStream in, long mostBytes) throws IOException {
        return parse(in, mostBytes, JsonTreeReader::root);
    }

    /** Reads what another program wrote, which may be nested deeply, and have NaN as Python writes it. */
    public static JsonObject readForeign(String text) {
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), text)) {
            return new JsonTreeReader(parser).opened().root();
        }
    }

    /** Whether the object has a member with this text. It reads no further than that member, and keeps nothing. */
    public static boolean hasMember(InputStream in, long mostBytes, String key, String text) throws IOException {
        return parse(in, mostBytes, reader -> reader.seek(key, text));
    }

    private static <T> T parse(InputStream in, long mostBytes, Function<JsonTreeReader, T> task) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(DEEPEST)
                        .maxDocumentLength(mostBytes)
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        EndDetector detector = new EndDetector(in);
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), detector)) {
            return task.apply(new JsonTreeReader(parser).opened());
        } catch (StreamConstraintsException e) {
            throw new JsonFault("it is larger, or nested more deeply, than the limits allow");
        } catch (JacksonException e) {
            if (e.getCause() instanceof IOException cause && !(cause instanceof CharConversionException)) {
                throw cause;
            }
            throw new JsonFault((detector.ended ? "it is cut off" : "it is not valid JSON") + place(e.getLocation()));
        }
    }

    private static String place(@Nullable TokenStreamLocation location) {
        return location == null || location.getLineNr() < 1
                ? ""
                : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private JsonTreeReader opened() {
        JsonToken first = parser.nextToken();
        if (first != JsonToken.START_OBJECT) {
            throw new JsonFault(first == null ? "it is empty" : "it is not a JSON object");
        }
        return this;
    }

    private boolean seek(String key, String text) {
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            boolean wanted = key.equals(parser.currentName());
            if (parser.nextToken() == JsonToken.VALUE_STRING && wanted) {
                return text.equals(parser.getString());
            }
            parser.skipChildren();
        }
        return false;
    }

    private JsonObject root() {
        JsonObject root = object();
        if (parser.nextToken() != null) {
            throw new JsonFault("more text follows its end" + place(parser.currentTokenLocation()));
        }
        return root;
    }

    private JsonObject object() {
        JsonObject object = new JsonObject();
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String key = parser.currentName();
            object.put(key, value(parser.nextToken()));
        }
        return object;
    }

    private @Nullable Object value(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> object();
            case START_ARRAY -> array();
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number();
            case VALUE_TRUE, VALUE_FALSE -> token == JsonToken.VALUE_TRUE;
            default -> null;
        };
    }

    private double number() {
        double number = parser.getDoubleValue();
        if (!Double.isFinite(number) && !parser.isNaN()) {
            throw new JsonFault("a number is too large" + place(parser.currentTokenLocation()));
        }
        return number;
    }

    private Object array() {
        double[] numbers = new double[4];
        int count = 0;
        JsonToken token = parser.nextToken();
        for (; token.isNumeric() || token == JsonToken.VALUE_NULL; token = parser.nextToken()) {
            if (count == numbers.length) {
                numbers = Arrays.copyOf(numbers, 2 * count);
            }
            numbers[count++] = token.isNumeric() ? number() : Double.NaN;
        }
        if (token == JsonToken.END_ARRAY) {
            return Arrays.copyOf(numbers, count);
        }
        List<@Nullable Object> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            items.add(numbers[i]);
        }
        for (; token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(value(token));
        }
        return items;
    }

    /** Tells whether the parser had reached the end, which its own errors do not when a number or a word is cut. */
    private static final class EndDetector extends FilterInputStream {
        private boolean ended;

        EndDetector(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] bytes, int from, int length) throws IOException {
            int count = super.read(bytes, from, length);
            ended |= count < 0;
            return count;
        }
    }
}
