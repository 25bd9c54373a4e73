package io.github.indexfit.io.internal.json;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a tree. Only printable ASCII is written, so the text is safe on any terminal and in any encoding. It uses no
 * JSON library, whose classes would take longer to load than a small fit's output takes to write.
 */
final class JsonText {
    private final StringBuilder text = new StringBuilder();

    private JsonText() {}

    static String of(JsonObject root) {
        JsonText writer = new JsonText();
        writer.object(root, 0);
        return writer.text.append('\n').toString();
    }

    private void value(@Nullable Object value, int depth) {
        if (value instanceof JsonObject object) {
            object(object, depth);
        } else if (value instanceof List<?> list) {
            list(list, depth);
        } else if (value instanceof String string) {
            string(string);
        } else if (value instanceof double[] numbers) {
            text.append('[');
            for (int i = 0; i < numbers.length; i++) {
                text.append(i == 0 ? "" : ", ");
                number(numbers[i]);
            }
            text.append(']');
        } else if (value instanceof int[] numbers) {
            text.append(Arrays.toString(numbers));
        } else if (value instanceof Double number) {
            number(number);
        } else {
            text.append(value);
        }
    }

    /** An object that holds only single values takes one line, unless it is the root. */
    private void object(JsonObject object, int depth) {
        boolean broken = depth == 0;
        for (Object member : object.members().values()) {
            broken |= member instanceof JsonObject || member instanceof List || member instanceof double[];
        }
        text.append('{');
        boolean first = true;
        for (Map.Entry<String, @Nullable Object> member : object.members().entrySet()) {
            separate(first, broken, depth + 1);
            first = false;
            string(member.getKey());
            text.append(": ");
            value(member.getValue(), depth + 1);
        }
        separate(true, broken, depth);
        text.append('}');
    }

    private void list(List<?> list, int depth) {
        boolean broken = !list.isEmpty() && !(list.get(0) instanceof String);
        text.append('[');
        boolean first = true;
        for (Object item : list) {
            separate(first, broken, depth + 1);
            first = false;
            value(item, depth + 1);
        }
        separate(true, broken, depth);
        text.append(']');
    }

    private void separate(boolean first, boolean broken, int depth) {
        if (!first) {
            text.append(broken ? "," : ", ");
        }
        if (broken) {
            text.append('\n').append("  ".repeat(depth));
        }
    }

    private void number(double number) {
        if (Double.isFinite(number)) {
            text.append(number);
        } else {
            text.append("null");
        }
    }

    private void string(String string) {
        text.append('"');
        for (int i = 0; i < string.length(); i++) {
            char c = string.charAt(i);
            if (c < ' ' || c > '~') {
                text.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                text.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        text.append('"');
    }
}
