package io.github.indexfit.report.internal.page;

import java.util.List;

/** An HTML table whose first column names each row, and whose other columns are aligned as figures. */
public final class HtmlTable {
    private final Element head = Element.of("tr");
    private final Element body = Element.of("tbody");

    public HtmlTable(String... headings) {
        this(List.of(headings));
    }

    public HtmlTable(List<String> headings) {
        headings.forEach(heading -> head.add(Element.of("th", heading)));
    }

    public HtmlTable row(String... cells) {
        return row(List.of(cells));
    }

    public HtmlTable row(List<String> cells) {
        Element row = Element.of("tr");
        cells.forEach(cell -> row.add(Element.of("td", cell)));
        body.add(row);
        return this;
    }

    public Element element() {
        return Element.of("div")
                .set("class", "table")
                .add(Element.of("table").add(Element.of("thead").add(head), body));
    }
}
