package io.github.indexfit.io.internal.json;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The CRC-32 of a tree's values. Spaces, line ends, the order of keys and the spelling of numbers and strings do not
 * enter, so a file may pass through any JSON tool that keeps doubles. docs/model-file.md gives the bytes summed.
 */
public final class JsonChecksum {
    private JsonChecksum() {}

    /** Eight hexadecimal digits. */
    public static String of(JsonObject root) {
        CRC32 sum = new CRC32();
        try (DataOutputStream out = new DataOutputStream(
                new BufferedOutputStream(new CheckedOutputStream(OutputStream.nullOutputStream(), sum)))) {
            value(root, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Long.toHexString(1L << 32 | sum.getValue()).substring(1);
    }

    private static void value(@Nullable Object value, DataOutputStream out) throws IOException {
        if (value instanceof JsonObject object) {
            out.write('{');
            for (String key : new TreeSet<>(object.members().keySet())) {
                value(key, out);
                value(object.get(key), out);
            }
            out.write('}');
        } else if (value instanceof String string) {
            out.write('s');
            out.writeInt(string.length());
            out.writeChars(string);
        } else if (value instanceof Number number) {
            number(number.doubleValue(), out);
        } else if (value instanceof Boolean truth) {
            out.write(truth ? 't' : 'f');
        } else if (value == null) {
            out.write('n');
        } else {
            out.write('[');
            items(value, out);
            out.write(']');
        }
    }

    private static void items(Object array, DataOutputStream out) throws IOException {
        if (array instanceof double[] numbers) {
            for (double number : numbers) {
                number(number, out);
            }
        } else if (array instanceof int[] numbers) {
            for (int number : numbers) {
                number(number, out);
            }
        } else {
            for (Object item : (List<?>) array) {
                value(item, out);
            }
        }
    }

    private static void number(double number, DataOutputStream out) throws IOException {
        if (Double.isFinite(number)) {
            out.write('d');
            // Some tools write -0.0 as 0.
            out.writeDouble(number == 0 ? 0 : number);
        } else {
            out.write('n');
        }
    }
}
