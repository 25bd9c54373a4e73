package io.github.indexfit.io.internal.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.github.indexfit.internal.data.Reads;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML file of a workbook, an element at a time. Namespaces are ignored, since Strict Open XML has others. */
final class XmlPart implements AutoCloseable {
    /** How a workbook writes a character that XML cannot hold, such as _x000D_ for a carriage return. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final InputStream in;
    private final XMLStreamReader xml;

    XmlPart(InputStream in) throws XMLStreamException {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        this.in = in;
        this.xml = factory.createXMLStreamReader(in);
    }

    /** Moves to the next element, or returns false at the end of the file. */
    boolean next() throws XMLStreamException {
        return nextWithin("");
    }

    /** Moves to the next element, or returns false at the end of the enclosing one of that name. */
    boolean nextWithin(String parent) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (event == XMLStreamConstants.END_ELEMENT && is(parent)) {
                break;
            }
        }
        return false;
    }

    boolean is(String element) {
        return xml.getLocalName().equals(element);
    }

    /** Empty if the element lacks it. */
    String attribute(String name) {
        for (int k = 0; k < xml.getAttributeCount(); k++) {
            if (xml.getAttributeLocalName(k).equals(name)) {
                return xml.getAttributeValue(k);
            }
        }
        return "";
    }

    boolean flag(String name) {
        return attribute(name).equals("1") || attribute(name).equals("true");
    }

    String text() throws XMLStreamException {
        return xml.getElementText();
    }

    /** The text of a string that may come in runs of several fonts, without its phonetic guide. */
    String richText() throws XMLStreamException {
        String element = xml.getLocalName();
        StringBuilder text = new StringBuilder();
        boolean phonetic = false;
        while (nextWithin(element)) {
            phonetic |= is("rPh");
            if (is("t") && !phonetic) {
                text.append(text());
            }
        }
        return unescaped(text.toString());
    }

    static String unescaped(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                : text;
    }

    @Override
    public void close() {
        Reads.closeAfterReading(in);
    }
}
