package io.github.indexfit.report.internal.page;

import java.util.List;

/** A self-contained HTML page under construction. Its policy forbids scripts and every request. */
public final class Page {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <style>
            body{font:15px/1.5 Helvetica,Arial,sans-serif;color:#1d232a;background:#fff;max-width:960px;
              margin:0 auto;padding:20px 24px 48px;overflow-wrap:break-word}
            h1{font-size:26px;line-height:1.2;margin:8px 0}
            h2{font-size:19px;margin:30px 0 8px;padding-top:12px;border-top:1px solid #d5dae0}
            h3{font-size:15px;margin:20px 0 4px}
            h2,h3{break-after:avoid}
            p{margin:8px 0}
            .note,figcaption{color:#525c66;font-size:13px}
            .figures{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(330px,100%),1fr));gap:14px 20px}
            .small{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(270px,100%),1fr));gap:0 15px}
            .figures>*{min-width:0}
            figure{margin:8px 0;break-inside:avoid}
            @media screen{body>figure{overflow-x:auto}body>figure>svg[width="960"]{min-width:640px}}
            svg{display:block;max-width:100%;height:auto}
            .table{overflow-x:auto;margin:8px 0}
            table{border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}
            th,td{padding:3px 0 3px 14px;text-align:right;border-bottom:1px solid #e4e8ec}
            th{vertical-align:bottom;border-color:#8a939c}
            td{unicode-bidi:isolate;white-space:nowrap}
            td:first-child,td.words{white-space:normal;overflow-wrap:normal}
            td.words{min-width:7em}
            .joined td{border-bottom:0}
            .bar{display:inline-block;width:48px;margin-left:6px}
            .bar span{display:block;height:9px;background:#0072b2;print-color-adjust:exact}
            th:first-child,td:first-child{text-align:left;padding-left:0}
            tr{break-inside:avoid}
            .warnings{border-left:4px solid #e69f00;background:#fdf6e7;margin:14px 0;padding:8px 14px 8px 32px}
            summary{cursor:pointer;color:#0072b2;font-size:13px}
            @media print{body{padding:0;font-size:13px}.figures{grid-template-columns:1fr 1fr}
              .small{grid-template-columns:1fr 1fr 1fr}.table{overflow:visible}table{font-size:10px}
              details::details-content{content-visibility:visible}}
            </style>
            """;

    private final String title;
    private final Element body = Element.of("body");

    public Page(String title) {
        this.title = LabelText.shorten(title, 200);
        body.add(Element.of("h1", this.title));
    }

    public static Element figure(Element chart, String caption) {
        return Element.of("figure").add(chart, Element.of("figcaption", caption));
    }

    public Page add(Element element) {
        body.add(element);
        return this;
    }

    public Page heading(String text) {
        return add(Element.of("h2", text));
    }

    public Page paragraph(String text) {
        return add(Element.of("p", text));
    }

    /** A paragraph in small print. */
    public Page note(String text) {
        return add(Element.of("p", text).set("class", "note"));
    }

    /** A highlighted list, or nothing if there are none. */
    public Page warnings(List<String> warnings) {
        Element list = Element.of("ul").set("class", "warnings");
        warnings.forEach(warning -> list.add(Element.of("li", warning)));
        return warnings.isEmpty() ? this : add(list);
    }

    /** Two abreast where there is room. */
    public Page figures(List<Element> figures) {
        return add(Element.of("div").set("class", "figures").add(figures.toArray(Element[]::new)));
    }

    /** Three abreast where there is room. */
    public Page smallFigures(List<Element> figures) {
        return add(Element.of("div").set("class", "small").add(figures.toArray(Element[]::new)));
    }

    /** Content that is folded away on a screen, and printed in full. */
    public Page folded(String summary, Element content) {
        return add(Element.of("details").add(Element.of("summary", summary), content));
    }

    public String html() {
        return HEAD + Element.of("title", title) + "</head>\n" + body + "</html>\n";
    }
}
