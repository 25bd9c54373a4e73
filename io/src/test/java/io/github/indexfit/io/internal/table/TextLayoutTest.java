package io.github.indexfit.io.internal.table;

import static io.github.indexfit.io.internal.table.Reading.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.indexfit.InvalidInputException;
import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the table is in a text, and how its cells are separated. */
class TextLayoutTest {
    private static final double[][] ROWS = {{1.5, 20, 3}, {-4, 5.25, 6}, {7, 8, 0.5}};
    private static final String DATA = "1.5,20,3\n-4,5.25,6\n7,8,0.5\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,y\n" + DATA,
                "\n\na,b,y\n\n" + DATA + "\n  \n,,\n\u001a",
                "Results of 2024\n\na,b,y\n" + DATA,
                "Results, final\na,b,y\n" + DATA,
                "Results,,\n,,\na,b,y\n" + DATA,
                "Report,2024\na,b,y\n" + DATA,
                "Exported by,the lab\nRows,3\n\na,b,y\n" + DATA,
                "Inputs,,Output\na,b,y\n" + DATA,
                "Inputs,Inputs,Output\na,b,y\n" + DATA,
                "a,b,y\nkg,m/s,-\n" + DATA,
                "a,b,y\n,$,\n" + DATA,
                "# a \"comment, with, commas\na,b,y\n#another\n" + DATA + "# the end\n",
                "# made by a script\n# a,b,y\n" + DATA,
                "#a,b,y\n" + DATA,
                "# a b y\n1.5 20 3\n-4 5.25 6\n7 8 0.5\n",
                "```csv\na,b,y\n" + DATA + "```\n",
                "a,b,y\n" + DATA + "Total,33.25,9.5\n",
                "a,b,y\n" + DATA + ",,\nMean,11,3\nSource: the lab,,\n",
                "a,b,y\n" + DATA + "\n(3 rows)\n",
                "a,b,y,\n1.5,20,3,\n-4,5.25,6,\n7,8,0.5,\n",
                "a,b,y\n1.5,20,3,\n-4,5.25,6,\n7,8,0.5,\n",
                "a,b,y,\n" + DATA,
                "a,,b,y\n1.5,,20,3\n-4,,5.25,6\n7,,8,0.5\n",
                ",a,b,y\n0,1.5,20,3\n1,-4,5.25,6\n2,7,8,0.5\n",
                "Unnamed: 0,a,b,y\n0,1.5,20,3\n1,-4,5.25,6\n2,7,8,0.5\n",
                "\"\",\"a\",\"b\",\"y\"\n\"1\",1.5,20,3\n\"2\",-4,5.25,6\n\"3\",7,8,0.5\n",
                "\"a\" \"b\" \"y\"\n\"1\" 1.5 20 3\n\"2\" -4 5.25 6\n\"3\" 7 8 0.5\n",
                "     a     b    y\n1  1.5 20.00  3.0\n2 -4.0  5.25  6.0\n3  7.0  8.00  0.5\n",
                "a\t\tb\ty\n1.5\t20\t\t3\n-4\t\t\t5.25\t\t6\n7\t8\t0.5\n",
                "a b y\n7 1.5 20 3\n2 -4 5.25 6\n7.1 7 8 0.5\n",
                "a,b,y\n3,1.5,20,3\n9,-4,5.25,6\n12,7,8,0.5\n",
                "% by the station, in spring, at noon\n%\na,b,y\n1.5,20,3\n% a \"reset, or, two\n-4,5.25,6\n7,8,0.5\n% end\n",
                "% one two\n% a b y\n1.5 20 3\n-4 5.25 6\n7 8 0.5\n",
                "Measured in the spring of that year\na b y\n1.5 20 3\n-4 5.25 6\n7 8 0.5\n",
                "Set: trial, second\nB0 = 1.5 0.25 2\n3 Observations\nSum 2 33\n\nData: a b y\n1.5 20 3\n-4 5.25 6\n7 8 0.5\n",
                "Inputs,,y\na,b,\n" + DATA,
                "in,in,y\na,b,\n" + DATA,
                "sep=;\na;b;y\n1,5;20;3\n-4;5,25;6\n7;8;0,5\n",
                "a,b,y\n\"1,5\",20,3\n-4,\"5,25\",6\n7,8,\"0,5\"\n",
                "| a | b | y |\n|---|---|---|\n| 1.5 | 20 | 3 |\n| -4 | 5.25 | 6 |\n| 7 | 8 | .5 |\n",
                "a , b , y\r\r\n1.5 , +20 , 3.\r\r\n\"-4\" , 525e-2 , 6\r\r\n7 , 0.8D+01 , 0.5"
            })
    void everyFormGivesTheSameTable(String text) {
        Reading reading = Reading.of(text);
        assertThat(reading.names()).isEqualTo("a,b,y");
        assertThat(reading.rows()).isDeepEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {DATA, "A title\n" + DATA, "1,5;20;3\n-4;5,25;6\n7;8;0,5\n", "NA,NA,NA\n" + DATA, "1,,\n" + DATA})
    void aFirstRowOfDataIsNoHeader(String text) {
        Reading reading = Reading.of(text);
        assertThat(reading.names()).isEqualTo("x1,x2,x3");
        assertThat(reading.rows()).isDeepEqualTo(ROWS);
        assertThat(reading.notes()).contains("no header");
    }

    @Test
    void namesThatAreNumbersAreNotTakenAsData() {
        String data = "0.1,0.7,0.3,0.9\n0.5,0.2,0.8,0.4\n0.3,0.3,0.1,0.6\n0.9,0.5,0.5,0.2\n0.2,0.9,0.4,0.7\n";
        assertThat(Reading.of("0,1,2,3\n" + data).names()).isEqualTo("0,1,2,3");
        assertThat(Reading.of("400,415,420,fat\n" + data).names()).isEqualTo("400,415,420,fat");
        assertThat(Reading.of(",0,1\n0,0.5,3\n1,0.1,4\n").names()).isEqualTo("0,1");
        refused("2019,2020,2021,2022\n" + data, "line 1", "--header yes");
        refused("site,2019,2020\na,1500,2600\nb,2700,1200\n", "line 1", "--header yes");
        refused("400,415,420,480\n" + data, "line 1", "--header yes");
        refused("0.4,oops,0.9,0.1\n" + data, "line 1", "oops");
        assertThat(Reading.of("400,415,420,480\n" + data, with(ReadOption.HEADER, "yes"))
                        .rows())
                .hasNumberOfRows(5);
        assertThat(Reading.of("400,415,420,480\n" + data, with(ReadOption.HEADER, "no"))
                        .rows())
                .hasNumberOfRows(6);
    }

    @Test
    void theHeaderThatPandasGivesAnArrayIsNoRow() {
        assertThat(Reading.of("0,1,2\n" + "0.5,43.0,7\n0.25,2.0,9\n".repeat(4)).names())
                .isEqualTo("0,1,2");
        assertThat(Reading.of("0,1\n" + "0.5,43.0\n0.25,2.0\n".repeat(4)).names())
                .isEqualTo("0,1");
        assertThat(Reading.of("0,1,2\n" + "3,u,7\n5,v,9\n".repeat(4)).names()).isEqualTo("0,1=v,2");
        refused("0,1,2\n" + "31,43,7\n5,20,9\n".repeat(10), "line 1", "--header yes");
        assertThat(Reading.of("0,1,2\n" + "1,0,2\n0,1,1\n".repeat(10)).rows()).hasNumberOfRows(21);
        assertThat(Reading.of("0,1\n1,0.54\n2,-0.42\n3,-0.99\n4,-0.65\n5,0.28\n")
                        .rows())
                .hasNumberOfRows(6);
    }

    @Test
    void pandasNamesItsIndexBelowAHeaderOfSeveralRows() {
        for (String levels : List.of(",,in,in,out\n,,a,b,y\n", ",side,in,in,out\n,name,a,b,y\n")) {
            Reading reading = Reading.of(levels + "site,dose,,,\n" + "u,1,0.5,2,3\nv,2,1.5,4,7\n".repeat(4));
            assertThat(reading.names()).isEqualTo("site=v,dose,a,b,y");
            assertThat(reading.lines()).hasSize(8).startsWith(4L);
        }
    }

    @Test
    void aPageOfProseIsSkippedButNoRow() {
        String prose =
                "The gauge was read on 3 days, and then, as before, on 2 more.\nIt was not moved at all\n".repeat(80);
        for (String data : List.of(DATA, DATA.replace(',', ' '))) {
            Reading reading = Reading.of(prose + "\n" + data);
            assertThat(reading.rows()).isDeepEqualTo(ROWS);
            assertThat(reading.lines()).containsExactly(162L, 163L, 164L);
            assertThat(reading.notes()).contains("Skipped 160 lines");
        }
        refused("a,b,y\n1,2,3\n" + "A remark\n".repeat(4) + DATA.repeat(3), "line 3 has 1 cell");
    }

    @Test
    void aPercentSignMayBeginANameOrALevel() {
        assertThat(Reading.of("% fat,b,y\n" + DATA).names()).isEqualTo("% fat,b,y");
        assertThat(Reading.of("%fat b y\n" + DATA.replace(',', ' ')).names()).isEqualTo("%fat,b,y");
        assertThat(Reading.of("c,y\n% up,1\nflat,2\n% up,3\nflat,5\n").rows()).hasNumberOfRows(4);
    }

    @Test
    void aQuoteIsDoubledOrFollowsABackslash() {
        List<String> levels = List.of("5\" pipe", "C:\\", "a\\\",b", "say \"hi\", then \"bye\"");
        List<String> cells =
                List.of("\"5\\\" pipe\"", "\"C:\\\"", "\"a\\\"\",b\"", "\"say \\\"hi\\\", then \\\"bye\\\"\"");
        for (String delimiter : List.of(",", " ", "\t")) {
            StringBuilder text = new StringBuilder("\"c\"" + delimiter + "\"d\"" + delimiter + "\"y\"\n");
            for (int i = 0; i < 8; i++) {
                text.append(String.join(delimiter, cells.get(i % 4), cells.get((i + 1) % 4), i + "\n"));
            }
            Reading reading = Reading.of(text.toString());
            assertThat(reading.rows()).hasNumberOfRows(8);
            assertThat(reading.schema().columns())
                    .allSatisfy(column -> assertThat(column.levels()).isEqualTo(levels));
        }
    }

    @Test
    void rowsOfTheWrongLengthAreRefusedByLine() {
        refused("a,b,y\n" + DATA + "1,2\n" + DATA, "line 5 has 2 cells", "3 columns");
        refused("a,b,y\n" + DATA + "1,2,3,\n" + DATA, "line 5 has 4 cells");
        refused("a,b,y\n1,2\n" + DATA, "line 2 has 2 cells");
        refused("a,b,y\n" + DATA + "1,2", "line 5", "cut off");
        refused("a,b,y\n" + DATA + "Second site\n" + DATA, "line 5 has 1 cell");
        refused("c,b,y\nred,1,2\nblue,3,4\nred,5", "line 4 has 2 cells");
        refused("a,y\n1,5,2\n2,5,3\n3,5,9\n", "line 1 has 2 names", "line 2 has 3 cells");
        refused("a,b,c,y\n" + DATA, "line 1 has 4 names", "line 2 has 3 cells");
    }

    @Test
    void otherRowsAmongTheDataAreRefusedByLine() {
        refused("a,b,y\n" + DATA + "a,b,y\n" + DATA, "line 5", "header is repeated");
        refused("a,b,y\n" + DATA + "Total,1,2\n" + DATA, "line 5", "totals");
        refused("a,b,y\n" + DATA.repeat(3) + "13.5,99.75,28.5\n", "line 11", "sum of those above");
        refused("a,b,y\n" + DATA + "#1,2,3\n" + DATA, "line 5", "#1");
    }

    @Test
    void aLastColumnThatStartsEmptyIsNoTrailingSeparator() {
        assertThat(Reading.of("1,2,\n3,1,\n".repeat(80) + DATA).rows()).isDeepEqualTo(ROWS);
        assertThat(Reading.of(DATA.replace("\n", ",\n")).rows()).isDeepEqualTo(ROWS);
    }

    @Test
    void aLevelAtTheFootIsStillData() {
        assertThat(Reading.of("c,y\ngood,1\npoor,2\ngood,5\naverage,3\n").rows())
                .hasNumberOfRows(4);
        assertThat(Reading.of("c,y\ntotal,1\npartial,2\ntotal,3\n").rows()).hasNumberOfRows(3);
        assertThat(Reading.of("c,y\n#f00,1\n#0f0,2\n#f00,3\n").names()).isEqualTo("c=#f00,y");
        assertThat(Reading.of("# of rooms,y\n1,2\n3,4\n").names()).isEqualTo("# of rooms,y");
    }

    @Test
    void quotesHoldSeparatorsAndLineBreaks() {
        Reading reading = Reading.of("c,y\n\"a,\r\n\"\"b\"\"\",1\n5\" pipe,2\n\"say \\\"hi\\\"\",3\n5\" pipe,4\n");
        assertThat(reading.schema().columns().get(0).levels()).containsExactly("5\" pipe", "a,\n\"b\"", "say \"hi\"");
        assertThat(reading.lines()).containsExactly(2L, 4L, 5L, 6L);
        refused("c,y\na,1\nb,2\n\"a,3\nb,4\n", "line 4", "quote");
        refused("c,y\na,1\nb,2\n\"a,3\n\"b\",4\na,5\n", "line 4", "quote");
    }

    @Test
    void flagsOverrideDetection() {
        assertThat(Reading.of("a:b:y\n" + DATA.replace(',', ':'), with(ReadOption.DELIMITER, ":"))
                        .rows())
                .isDeepEqualTo(ROWS);
        Reading skipped = Reading.of("9,9,9\n\"\na,b,y\n" + DATA, with(ReadOption.SKIP, 2));
        assertThat(skipped.rows()).isDeepEqualTo(ROWS);
        assertThat(skipped.lines()).containsExactly(4L, 5L, 6L);
        byte[] japanese = ("表,b,y\n" + DATA).getBytes(Charset.forName("Shift_JIS"));
        assertThat(Reading.of(japanese, with(ReadOption.ENCODING, "Shift_JIS")).names())
                .isEqualTo("表,b,y");
        assertThatThrownBy(() -> Reading.of(DATA, with(ReadOption.SHEET, "1")))
                .hasMessageContaining("--sheet does not apply");
    }

    @Test
    void whatIsNoTableIsNamed() {
        refused("", "is empty");
        refused("\n\n", "no rows");
        refused("a,b,y\n", "no rows");
        refused("y\n1\n2\n", "Only one column");
        refused("[{\"a\": 1, \"y\": 2}]", "JSON");
        refused("<!DOCTYPE html>\n<p>1,2", "web page");
        refused("1,".repeat(100_001) + "1\n", "more than 100000 columns");
        refused("a,y\n1,2\n" + "9".repeat(9 << 20), "more than 8 MB");
    }

    static void refused(String text, String... parts) {
        refused(text, Reading.DEFAULTS, parts);
    }

    static void refused(String text, ReadOptions options, String... parts) {
        assertThatThrownBy(() -> Reading.of(text, options))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(parts);
    }
}
