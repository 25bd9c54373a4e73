package io.github.indexfit.io.internal.json;

import io.github.indexfit.internal.spec.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Typed access to an object that was read. A member of the wrong shape throws a {@link JsonFault} with its path. */
public final class JsonMembers {
    private static final double LARGEST_WHOLE = 0x1p53;

    private final JsonObject object;
    private final String path;

    public JsonMembers(JsonObject root) {
        this(root, "");
    }

    private JsonMembers(JsonObject object, String path) {
        this.object = object;
        this.path = path;
    }

    public Set<String> keys() {
        return object.members().keySet();
    }

    /** Whether the member is there and is not null. */
    public boolean has(String key) {
        return object.get(key) != null;
    }

    public void require(boolean condition, String key, String wanted) {
        if (!condition) {
            throw fault(key, wanted);
        }
    }

    public JsonFault fault(String key, String wanted) {
        return new JsonFault("\"" + path + key + "\" must be " + wanted);
    }

    public JsonMembers object(String key) {
        return new JsonMembers(cast(object.get(key), JsonObject.class, key, "an object"), path + key + ".");
    }

    public List<JsonMembers> objects(String key) {
        List<JsonMembers> items = new ArrayList<>();
        for (JsonObject item : list(key, JsonObject.class, "a list of objects")) {
            items.add(new JsonMembers(item, path + key + "[" + items.size() + "]."));
        }
        return items;
    }

    public String string(String key) {
        return cast(object.get(key), String.class, key, "a string");
    }

    public @Nullable String optionalString(String key) {
        return has(key) ? string(key) : null;
    }

    public List<String> strings(String key) {
        return list(key, String.class, "a list of strings");
    }

    /** The constant whose name, in lower case, is the member. */
    public <E extends Enum<E>> E choice(String key, E[] constants) {
        List<String> words = new ArrayList<>();
        for (E constant : constants) {
            words.add(Names.word(constant));
        }
        int at = words.indexOf(string(key));
        require(at >= 0, key, "one of " + String.join(", ", words));
        return constants[at];
    }

    public boolean truth(String key) {
        return cast(object.get(key), Boolean.class, key, "true or false");
    }

    public double number(String key) {
        return cast(object.get(key), Double.class, key, "a number");
    }

    /** A number, or NaN for null. */
    public double figure(String key) {
        return has(key) ? number(key) : Double.NaN;
    }

    public long count(String key) {
        return whole(key, LARGEST_WHOLE);
    }

    public int smallCount(String key) {
        return (int) whole(key, Integer.MAX_VALUE);
    }

    /** Numbers, with NaN for null. */
    public double[] figures(String key) {
        return cast(object.get(key), double[].class, key, "a list of numbers");
    }

    public double[] figures(String key, int length) {
        double[] figures = figures(key);
        require(figures.length == length, key, "a list of " + length + " numbers");
        return figures;
    }

    /** Numbers, none of them null. */
    public double[] numbers(String key) {
        double[] numbers = figures(key);
        for (double number : numbers) {
            require(!Double.isNaN(number), key, "a list of numbers without null");
        }
        return numbers;
    }

    public double[] numbers(String key, int length) {
        return numbers(key).length == length ? figures(key) : figures(key, length);
    }

    private long whole(String key, double most) {
        double number = number(key);
        require(number >= 0 && number <= most && number == Math.rint(number), key, "a whole number, from 0");
        return (long) number;
    }

    private <T> List<T> list(String key, Class<T> type, String wanted) {
        Object value = object.get(key);
        if (value instanceof double[] numbers && numbers.length == 0) {
            return List.of();
        }
        if (!(value instanceof List<?> list)) {
            throw fault(key, wanted);
        }
        List<T> items = new ArrayList<>();
        for (Object item : list) {
            items.add(cast(item, type, key, wanted));
        }
        return List.copyOf(items);
    }

    private <T> T cast(@Nullable Object value, Class<T> type, String key, String wanted) {
        if (value == null || !type.isInstance(value)) {
            throw fault(key, wanted);
        }
        return type.cast(value);
    }
}
