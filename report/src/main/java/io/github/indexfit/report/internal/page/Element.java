package io.github.indexfit.report.internal.page;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * An HTML or SVG element under construction. Text and attribute values are always escaped, and there is no way to add
 * raw markup. Tag and attribute names must be literals.
 */
public final class Element {
    private final String tag;
    private final StringBuilder attributes = new StringBuilder();
    private final List<Consumer<StringBuilder>> children = new ArrayList<>();

    private Element(String tag) {
        this.tag = tag;
    }

    public static Element of(String tag) {
        return new Element(tag);
    }

    public static Element of(String tag, String text) {
        return new Element(tag).text(text);
    }

    public Element set(String name, String value) {
        escape(value, attributes.append(' ').append(name).append("=\""));
        attributes.append('"');
        return this;
    }

    /** Sets a length or an opacity, to two decimals. */
    public Element set(String name, double value) {
        return set(name, NumberText.fixed(value, 2));
    }

    public Element text(String text) {
        children.add(out -> escape(text, out));
        return this;
    }

    public Element add(Element... elements) {
        for (Element element : elements) {
            children.add(element::write);
        }
        return this;
    }

    /** The markup. That of an {@code svg} element is also a whole SVG file. */
    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        write(out);
        return out.toString();
    }

    private void write(StringBuilder out) {
        out.append('<').append(tag).append(attributes).append('>');
        children.forEach(child -> child.accept(out));
        out.append("</").append(tag).append('>');
    }

    private static void escape(String text, StringBuilder out) {
        text.codePoints().forEach(c -> {
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                case '\t', '\n', '\r' -> out.append(' ');
                default -> out.appendCodePoint(isUnsafe(c) ? 0xFFFD : c);
            }
        });
    }

    /** What XML or UTF-8 cannot hold, and the overrides that would reverse the text that follows. */
    private static boolean isUnsafe(int c) {
        boolean direction = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        boolean unwritable = Character.getType(c) == Character.SURROGATE || c == 0xFFFE || c == 0xFFFF;
        return direction || unwritable || Character.isISOControl(c);
    }
}
