package io.github.indexfit.io.internal.json;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object whose members keep their order. A value is null, a String, a Boolean, a Number, a {@code double[]}, an
 * {@code int[]}, a List of values or another object. A number that is not finite stands for null.
 */
public final class JsonObject {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    public JsonObject put(String key, @Nullable Object value) {
        members.put(key, value);
        return this;
    }

    /** Adds the member unless its value is null. */
    public JsonObject putPresent(String key, @Nullable Object value) {
        return value == null ? this : put(key, value);
    }

    public @Nullable Object get(String key) {
        return members.get(key);
    }

    public @Nullable Object remove(String key) {
        return members.remove(key);
    }

    public Map<String, @Nullable Object> members() {
        return Collections.unmodifiableMap(members);
    }

    /** The JSON text, in ASCII, with a line end. */
    public String text() {
        return JsonText.of(this);
    }
}
