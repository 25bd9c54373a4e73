package io.github.indexfit.io.internal.table;

import static io.github.indexfit.io.internal.table.Reading.DEFAULTS;
import static io.github.indexfit.io.internal.table.Reading.fixture;
import static io.github.indexfit.io.internal.table.Reading.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.internal.data.Column;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Merged cells, formulas and the less usual ways to store a sheet. */
class WorkbookTest {
    private static final String DATA = row(n(1), n(2), n(3)) + row(n(4), n(5), n(7)) + row(n(8), n(6), n(9));

    @Test
    void aMergedLabelStandsInEachOfItsRows() {
        Reading reading = Reading.of(fixture("stacked.xlsx"), with(ReadOption.SHEET, "rows"));
        assertThat(reading.names()).isEqualTo("site=south,n,x,y");
        assertThat(reading.column(0)).containsExactly(0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1);
    }

    @Test
    void groupsTellEqualNamesApart() {
        Reading reading = Reading.of(fixture("stacked.xlsx"), with(ReadOption.SHEET, "columns"));
        assertThat(reading.names()).isEqualTo("left a,left b,right a,right b,y");
        assertThat(reading.rows()).hasNumberOfRows(12);
        assertThat(reading.rows()[4]).containsExactly(4, 8, 12, -4, 2);
    }

    @Test
    void aNameMergedDownJoinsTheLowerRow() throws IOException {
        String head = row(text("y"), text("inputs")) + row("<c/>", text("a"), text("b"));
        Reading reading = Reading.of(book(head + DATA, "A1:A2", "B1:C1"), with(ReadOption.TARGET, "y"));
        assertThat(reading.names()).isEqualTo("a,b,y");
        assertThat(reading.rows()).isDeepEqualTo(new double[][] {{2, 3, 1}, {5, 7, 4}, {6, 9, 8}});
    }

    @Test
    void oneNameForTwoColumnsIsRefused() throws IOException {
        byte[] book = book(row(text("sales"), "<c/>", text("y")) + DATA, "A1:B1");
        assertThatThrownBy(() -> Reading.of(book, DEFAULTS))
                .hasMessageContainingAll("row 1", "\"sales\" names several");
    }

    @Test
    void placeholdersAreRefusedAndGivenResultsAreRead() {
        byte[] book = fixture("formulas.xlsx");
        assertThatThrownBy(() -> Reading.of(book, DEFAULTS))
                .hasMessageContaining("row 2, column \"pending\": the cell has a formula but no saved");
        assertThat(Reading.of(book, DEFAULTS.withIgnore(List.of("pending"))).column(1))
                .startsWith(0, 2, 4);
    }

    @Test
    void calculatedZerosAreValuesAndEmptyTextIsAGap() throws IOException {
        String zero = "<c><f>1-1</f><v>0</v></c>";
        String empty = "<c t='str'><f>\"\"</f><v/></c>";
        Reading reading = Reading.of(
                book(row(text("a"), text("b"), text("y")) + DATA + row(zero, n(1), n(2)) + row(n(1), empty, n(2))),
                DEFAULTS);
        assertThat(reading.column(0)).containsExactly(1, 4, 8, 0);
        assertThat(reading.notes()).contains("1 in \"b\"");
    }

    @Test
    void isoDatesEscapesAndRunsAreDecoded() throws IOException {
        String runs =
                "<c t='inlineStr'><is><r><t>a_x000D_</t></r><r><t>b_x005F_x0041_</t></r><rPh><t>c</t></rPh></is></c>";
        String rows = row(text("day"), text("kind"), text("y"))
                + row("<c t='d'><v>2024-03-01T00:00:00</v></c>", runs, n(1))
                + row("<c t='d'><v>2024-03-02T08:30:00Z</v></c>", text("z"), n(2));
        List<Column> columns = Reading.of(book(rows), DEFAULTS.withCategorical(List.of("day")))
                .schema()
                .columns();
        assertThat(columns.get(0).levels()).containsExactly("2024-03-01", "2024-03-02T08:30");
        assertThat(columns.get(1).levels()).containsExactly("a\nb_x0041_", "z");
    }

    @Test
    void serialDatesAreThoseThatOpenpyxlWrote() {
        ReadOptions options = DEFAULTS.withCategorical(List.of("day"));
        assertThat(Reading.of(fixture("book.xlsx"), options)
                        .schema()
                        .columns()
                        .get(0)
                        .levels())
                .startsWith("2024-01-01")
                .endsWith("2024-01-12");
    }

    @Test
    void expansionIsLimited() throws IOException {
        byte[] book = book(" ".repeat(66 << 20));
        assertThatThrownBy(() -> Reading.of(book, DEFAULTS)).hasMessageContaining("expands to more than 500 times");
    }

    private static String row(String... cells) {
        return "<row>" + String.join("", cells) + "</row>";
    }

    private static String n(int number) {
        return "<c><v>" + number + "</v></c>";
    }

    private static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    /** In the namespaces of Strict Open XML, and with neither styles nor shared strings. */
    private static byte[] book(String rows, String... merged) throws IOException {
        String main = "http://purl.oclc.org/ooxml/spreadsheetml/main";
        String links = "http://purl.oclc.org/ooxml/officeDocument/relationships";
        String link = "<Relationships><Relationship Id='r1' Type='" + links + "/%s' Target='%s'/></Relationships>";
        String ranges = Arrays.stream(merged)
                .map(range -> "<mergeCell ref='" + range + "'/>")
                .collect(Collectors.joining());
        return Reading.zip(Map.of(
                "_rels/.rels",
                link.formatted("officeDocument", "xl/workbook.xml"),
                "xl/_rels/workbook.xml.rels",
                link.formatted("worksheet", "worksheets/sheet1.xml"),
                "xl/workbook.xml",
                "<workbook xmlns='" + main + "' xmlns:r='" + links
                        + "'><sheets><sheet name='Data' r:id='r1'/></sheets></workbook>",
                "xl/worksheets/sheet1.xml",
                "<worksheet xmlns='" + main + "'><sheetData>" + rows + "</sheetData><mergeCells>" + ranges
                        + "</mergeCells></worksheet>"));
    }
}
