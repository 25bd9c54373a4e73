package io.github.indexfit.io.internal.xlsx;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Input;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** What a workbook's sheets share: their list, the strings, and the styles that make a number a date. */
final class Workbook implements Closeable {
    /** A sheet, and the part of the archive that holds it. */
    record Sheet(String name, boolean visible, String part) {}

    /** A part that another refers to. The type is the last word of a URI, such as worksheet. */
    private record Relationship(String id, String type, String part) {}

    final List<Sheet> sheets = new ArrayList<>();

    /** Whether the writer asks for all formulas to be calculated on opening, as those do that cannot calculate. */
    boolean wantsCalculation;

    private final Archive archive;
    private final List<String> strings = new ArrayList<>();
    private final BitSet dateStyles = new BitSet();
    private boolean from1904;

    private Workbook(Archive archive) {
        this.archive = archive;
    }

    static Workbook open(Input input) throws IOException {
        Workbook workbook = new Workbook(new Archive(input));
        try {
            workbook.read(input.name());
            return workbook;
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw Archive.damaged(input.name());
        }
    }

    private void read(String file) throws IOException, XMLStreamException {
        String main = relationships("").stream()
                .filter(link -> link.type.equals("officeDocument"))
                .map(Relationship::part)
                .findFirst()
                .orElse("xl/workbook.xml");
        archive.checkIsWorkbook(main);
        Map<String, String> sheetParts = new HashMap<>();
        for (Relationship link : relationships(main)) {
            if (link.type.endsWith("sheet")) {
                sheetParts.put(link.id, link.part);
            } else if (link.type.equals("sharedStrings") && archive.has(link.part)) {
                readStrings(link.part);
            } else if (link.type.equals("styles") && archive.has(link.part)) {
                readStyles(link.part);
            }
        }
        try (XmlPart xml = archive.held(main)) {
            while (xml.next()) {
                String part = xml.is("sheet") ? sheetParts.get(xml.attribute("id")) : null;
                if (part != null) {
                    boolean hidden =
                            xml.attribute("state").toLowerCase(Locale.ROOT).contains("hidden");
                    sheets.add(new Sheet(XmlPart.unescaped(xml.attribute("name")), !hidden, part));
                }
                from1904 |= xml.is("workbookPr") && xml.flag("date1904");
                wantsCalculation |= xml.is("calcPr") && xml.flag("fullCalcOnLoad");
            }
        }
        if (sheets.isEmpty()) {
            throw Archive.damaged(file);
        }
    }

    private List<Relationship> relationships(String part) throws IOException, XMLStreamException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
        List<Relationship> links = new ArrayList<>();
        if (archive.has(list)) {
            try (XmlPart xml = archive.held(list)) {
                while (xml.next()) {
                    String type = xml.attribute("Type");
                    String target = xml.attribute("Target");
                    links.add(new Relationship(
                            xml.attribute("Id"),
                            type.substring(type.lastIndexOf('/') + 1),
                            target.startsWith("/") ? target : folder + target));
                }
            }
        }
        return links;
    }

    private void readStrings(String part) throws IOException, XMLStreamException {
        try (XmlPart xml = archive.held(part)) {
            while (xml.next()) {
                if (xml.is("si")) {
                    strings.add(CellWords.clean(xml.richText()));
                }
            }
        }
    }

    private void readStyles(String part) throws IOException, XMLStreamException {
        Map<String, String> formats = new HashMap<>();
        try (XmlPart xml = archive.held(part)) {
            while (xml.next()) {
                if (xml.is("numFmt")) {
                    formats.putIfAbsent(xml.attribute("numFmtId"), xml.attribute("formatCode"));
                } else if (xml.is("cellXfs")) {
                    for (int style = 0; xml.nextWithin("cellXfs"); ) {
                        if (xml.is("xf")) {
                            String id = xml.attribute("numFmtId");
                            dateStyles.set(
                                    style++,
                                    !id.isEmpty() && SheetDates.isFormat(Integer.parseInt(id), formats.get(id)));
                        }
                    }
                }
            }
        }
    }

    XmlPart open(Sheet sheet) throws IOException, XMLStreamException {
        return archive.streamed(sheet.part);
    }

    String string(int position) {
        return strings.get(position);
    }

    /** The date that a number stands for under a style; null if the style shows a number. */
    @Nullable
    String date(double number, int style) {
        return dateStyles.get(style) ? SheetDates.text(number, from1904) : null;
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }
}
