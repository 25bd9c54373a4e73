package io.github.indexfit.io.internal.json;

import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Writes a tree. Only printable ASCII is written, so the text is safe on any terminal and in any encoding. */
final class JsonText extends ObjectWriteContext.Base {
    private JsonText() {}

    static String of(JsonObject root) {
        JsonFactory factory = JsonFactory.builder()
                .highestNonEscapedChar('~')
                .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
                .build();
        StringWriter text = new StringWriter();
        try (JsonGenerator out = factory.createGenerator(new JsonText(), text)) {
            write(root, out);
        }
        return text.append('\n').toString();
    }

    /** A line for each member of an object, and none for an array's entries, of which there can be thousands. */
    @Override
    public PrettyPrinter getPrettyPrinter() {
        return new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                        .withArrayElementSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance());
    }

    private static void write(@Nullable Object value, JsonGenerator out) {
        if (value instanceof JsonObject object) {
            out.writeStartObject();
            for (Map.Entry<String, @Nullable Object> member : object.members().entrySet()) {
                write(member.getValue(), out.writeName(member.getKey()));
            }
            out.writeEndObject();
        } else if (value instanceof List<?> list) {
            out.writeStartArray();
            for (Object item : list) {
                write(item, out);
            }
            out.writeEndArray();
        } else if (value instanceof double[] numbers) {
            out.writeStartArray();
            for (double number : numbers) {
                write(number, out);
            }
            out.writeEndArray();
        } else if (value instanceof int[] numbers) {
            out.writeArray(numbers, 0, numbers.length);
        } else if (value instanceof String string) {
            out.writeString(string);
        } else if (value instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            out.writeNumber(number.toString());
        } else if (value == null || value instanceof Number) {
            out.writeNull();
        } else {
            throw new IllegalArgumentException("JSON has no value of " + value.getClass());
        }
    }
}
