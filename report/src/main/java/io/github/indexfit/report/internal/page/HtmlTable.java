package io.github.indexfit.report.internal.page;

import java.util.List;

/** An HTML table whose first column names each row, and whose other columns are aligned as figures. */
public final class HtmlTable {
    private final Element head = Element.of("tr");
    private final Element body = Element.of("tbody");
    private final int width;

    public HtmlTable(String... headings) {
        this(List.of(headings));
    }

    public HtmlTable(List<String> headings) {
        width = headings.size();
        headings.forEach(heading -> head.add(Element.of("th", heading)));
    }

    public HtmlTable row(String... cells) {
        return row(List.of(cells));
    }

    public HtmlTable row(List<String> cells) {
        Element row = Element.of("tr");
        cells.forEach(cell -> row.add(cell(cell)));
        body.add(row);
        return this;
    }

    /** Several rows, or at least one, whose leading cells are filled in the first alone. The next cell may wrap. */
    public HtmlTable group(List<Element> lead, List<List<String>> lines) {
        for (int line = 0; line < Math.max(1, lines.size()); line++) {
            Element row = Element.of("tr");
            if (line + 1 < lines.size()) {
                row.set("class", "joined");
            }
            for (Element cell : lead) {
                row.add(line == 0 ? cell : cell(""));
            }
            List<String> cells = line < lines.size() ? lines.get(line) : List.of();
            for (int c = 0; c < width - lead.size(); c++) {
                Element cell = cell(c < cells.size() ? cells.get(c) : "");
                row.add(c == 0 ? cell.set("class", "words") : cell);
            }
            body.add(row);
        }
        return this;
    }

    public static Element cell(String text) {
        return Element.of("td", text);
    }

    /** A cell with a bar after its text, whose length is a share of the longest. */
    public static Element bar(String text, double share) {
        String length = NumberText.fixed(share > 0 ? 100 * Math.min(1, share) : 0, 1);
        return cell(text)
                .add(Element.of("span")
                        .set("class", "bar")
                        .add(Element.of("span").set("style", "width:" + length + "%")));
    }

    public Element element() {
        return Element.of("div")
                .set("class", "table")
                .add(Element.of("table").add(Element.of("thead").add(head), body));
    }
}
