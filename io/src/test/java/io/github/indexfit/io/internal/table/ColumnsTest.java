package io.github.indexfit.io.internal.table;

import static io.github.indexfit.io.internal.table.Reading.DEFAULTS;
import static io.github.indexfit.io.internal.table.Reading.with;
import static io.github.indexfit.io.internal.table.TextLayoutTest.refused;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.Family;
import io.github.indexfit.internal.data.Block;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** The kinds and roles of columns, and gaps. */
class ColumnsTest {
    private static final ReadOptions BINOMIAL = DEFAULTS.withFamily(Family.BINOMIAL);

    private static String table(String header, int rows, IntFunction<String> row) {
        StringBuilder text = new StringBuilder(header).append('\n');
        for (int i = 0; i < rows; i++) {
            text.append(row.apply(i)).append('\n');
        }
        return text.toString();
    }

    /** A first column with that name and those cells, beside two of numbers. */
    private static String beside(String name, IntFunction<String> cell) {
        return table(name + ",a,y", 40, i -> cell.apply(i) + "," + i % 7 + "," + i % 5);
    }

    @Test
    void textBecomesIndicatorsOfAllLevelsButTheFirst() {
        Reading reading = Reading.of("c,ok,y\nred,TRUE,1\nNone,false,2\n blue ,True,3\nred,0,4\n");
        assertThat(reading.names()).isEqualTo("c=blue,c=red,ok,y");
        assertThat(reading.rows())
                .isDeepEqualTo(new double[][] {{0, 1, 1, 1}, {0, 0, 0, 2}, {1, 0, 1, 3}, {0, 1, 0, 4}});
    }

    @Test
    void numbersAsLevelsKeepTheirSpellingAndSortByValue() {
        ReadOptions options = DEFAULTS.withCategorical(List.of("c"));
        assertThat(Reading.of("c,y\n10,1\n2.0,2\n2,3\n1.10,4\n1.1,5\n", options).names())
                .isEqualTo("c=1.10,c=2,c=10,y");
        assertThat(Reading.of("c,y\n01,1\nA,2\nB,3\nA,4\nB,5\n")
                        .schema()
                        .columns()
                        .get(0)
                        .levels())
                .containsExactly("01", "A", "B");
    }

    @Test
    void identifiersAndDatesAreLeftOutWithANote() {
        for (String text : List.of(
                beside("name", i -> "row" + i),
                beside("userId", i -> "" + (1000 + i % 9)),
                beside("index", i -> "" + i),
                beside("code", i -> "0" + (2100 + i)),
                beside("ZIP code", i -> "" + (94_000 + i)),
                beside("when", i -> "2024-01-0" + (1 + i % 3) + "T10:00:00Z"),
                beside("when", i -> (1 + i % 3) + " Jan 2024"),
                beside("when", i -> "1/" + (1 + i % 3) + "/24 9:30 PM"),
                beside("start_date", i -> "" + (45_000 + i)),
                beside("site", i -> "north"),
                beside("remark", i -> ""))) {
            Reading reading = Reading.of(text);
            assertThat(reading.names()).as(text).isEqualTo("a,y");
            assertThat(reading.rows()).hasNumberOfRows(40);
            assertThat(reading.notes()).contains("Left out the column \"" + text.substring(0, text.indexOf(',')));
        }
    }

    @Test
    void measurementsAreNotTakenForIdentifiers() {
        for (String name : List.of("acid", "GRID", "update", "time", "index")) {
            assertThat(Reading.of(beside(name, i -> "" + i * 7 % 40)).names()).isEqualTo(name + ",a,y");
        }
        assertThat(Reading.of(beside("id", i -> "" + i), DEFAULTS.withFeatures(List.of("id")))
                        .names())
                .isEqualTo("id,y");
        assertThat(Reading.of(beside("zip", i -> i % 2 == 0 ? "02134" : "94110"))
                        .names())
                .isEqualTo("zip=94110,a,y");
    }

    @Test
    void aWordAmongNumbersIsRefusedWithItsPlace() {
        refused(beside("x", i -> i == 30 ? "1.2.3" : "" + i), "line 32", "\"x\"", "1.2.3");
        refused(beside("x", i -> i % 4 > 0 ? "<LOD" : i + ".5"), "line 3", "<LOD");
        refused(beside("x", i -> i + ".5 kg"), "line 2", "0.5 kg", "units");
        refused(beside("x", i -> i == 3 ? "-inf" : "" + i), "line 5", "infinite");
        refused(beside("x", i -> i == 3 ? "1e999" : "" + i), "line 5", "infinite");
        refused(beside("x", i -> i == 3 ? "10²" : "" + i), "line 5", "10²");
        refused(beside("x", i -> i == 3 ? "\u001b[2J1" : "" + i), "[2J1");
        refused(table("x,y", 90_000, i -> (i < 80_000 ? i + ".5" : "late") + ",1"), "line 80002", "late");
    }

    @Test
    void whatAppearsLateInALargeFileCounts() {
        Reading reading =
                Reading.of(table("c,x,y", 90_000, i -> (i < 89_999 ? "a" : "b") + (i < 80_000 ? ",," : ",2,") + i));
        assertThat(reading.names()).isEqualTo("c=b,x,y");
        assertThat(reading.rows()).hasNumberOfRows(10_000);
        assertThat(reading.rows()[9999]).containsExactly(1, 2, 89_999);
    }

    @Test
    void aDecimalMarkIsProvedOrAskedFor() {
        assertThat(Reading.of("a;y\n1.234;0,5\n987;1\n").column(0)).containsExactly(1234, 987);
        assertThat(Reading.of("a;y\n1.234;0.5\n987;1\n").column(0)).containsExactly(1.234, 987);
        assertThat(Reading.of("a,y\n\"1,234\",0.5\n987,1\n").column(0)).containsExactly(1234, 987);
        assertThat(Reading.of("a,y\n1.234,5\n987,1\n").column(0)).containsExactly(1.234, 987);
        refused("a;y\n1.234;5\n2.500;1\n", "line 2", "1.234 or 1234", "--decimal");
        refused("a\ty\n1.234\t5\n987\t1\n", "line 2", "--decimal");
        refused("a,y\n\"1,234\",5\n987,1\n", "line 2", "1234 or 1.234");
        refused("a;y\n1,5;5\n2,5;1\n3.5;1\n", "line 4", "3.5");
        refused(table("a;y", 300, i -> (i < 299 ? "7" : "1.234") + ";1"), "line 301", "--decimal");
        assertThat(Reading.of("a;y\n1.234;5\n2.500;1\n", with(ReadOption.DECIMAL, "comma"))
                        .column(0))
                .containsExactly(1234, 2500);
    }

    @Test
    void percentagesAndMoneyAreReadIfTheyAreConsistent() {
        assertThat(Reading.of("a,y\n7%,$5\n1.1 %,\"($1,200.50)\"\n").rows())
                .isDeepEqualTo(new double[][] {{0.07, 5}, {0.011, -1200.5}});
        refused("a,y\n7,1\n8%,2\n", "line 3", "percent");
        refused("a,y\n$7,1\n€8,2\n", "line 3", "currency");
    }

    @Test
    void gapsAreDroppedRefusedOrLeftForTheFit() {
        String text = "c,x,y\nb,1,1\nNA,2,2\na,?,3\nc,4,\nd,5,5\nb,-,6\n";
        Reading dropped = Reading.of(text, with(ReadOption.MISSING, "drop"));
        assertThat(dropped.names()).isEqualTo("c=d,x,y");
        assertThat(dropped.lines()).containsExactly(2L, 6L);
        assertThat(dropped.notes()).contains("Dropped 4 of 6 rows", "1 in \"c\", 2 in \"x\", 1 in \"y\"");
        assertThat((Object) Reading.of(text, with(ReadOption.MISSING, "impute")).rows())
                .isEqualTo(
                        new double[][] {{1, 0, 1, 1}, {NaN, NaN, 2, 2}, {0, 0, NaN, 3}, {0, 1, 5, 5}, {1, 0, NaN, 6}});
        refused(text, with(ReadOption.MISSING, "refuse"), "line 3", "\"c\"", "gap");
        refused("a,b,y\n1,,1\n,2,2\n", with(ReadOption.MISSING, "drop"), "no row can be used", "1 in \"a\"");
        refused("a,b,y\n1,2,\n3,4,\n", "the target \"y\" has no values");
    }

    @Test
    void byDefaultGapsAreImputedIfTooFewRowsWouldBeLeft() {
        Reading imputed = Reading.of(beside("pool", i -> i < 4 ? "" + i : "NA"));
        assertThat(imputed.rows()).hasNumberOfRows(40);
        assertThat(imputed.notes()).contains("would leave 4 of 40 rows");

        String text = table("a,y", 100, i -> (i % 3 == 0 ? i + "," : ",") + i % 7);
        assertThat(Reading.of(text).rows()).hasNumberOfRows(34);
        assertThat(Reading.of(text).notes()).contains("Warning: Over half of the rows, 66 of 100");
        assertThat(Reading.of(text, with(ReadOption.MISSING, "drop")).notes()).doesNotContain("Warning");
    }

    @Test
    void gapsBesideOneLevelAreASecond() {
        String text = beside("smoker", i -> i % 4 == 0 ? "yes" : "");
        for (ReadOptions options : List.of(DEFAULTS, with(ReadOption.MISSING, "impute"))) {
            Reading reading = Reading.of(text, options);
            assertThat(reading.names()).isEqualTo("smoker=(missing),a,y");
            assertThat(reading.column(0)).hasSize(40).startsWith(0, 1, 1, 1, 0);
        }
        assertThat(Reading.of(text, with(ReadOption.MISSING, "drop")).notes())
                .contains("\"yes\" wherever it has no gap")
                .doesNotContain("every row");
    }

    @Test
    void namedMarksReplaceTheUsualOnes() {
        ReadOptions marked = DEFAULTS.withGapMarks(List.of("-999", "n.d.")).with(ReadOption.MISSING, "drop");
        Reading reading =
                Reading.of("c,x,y\nNA,1,1\nEU,-999.0,2\nn.d.,3,3\nEU,4,-999\nEU,n.d.,5\nEU,,6\nEU,7,7\n", marked);
        assertThat(reading.rows()).isDeepEqualTo(new double[][] {{1, 1, 1}, {0, 7, 7}});
        assertThat(reading.schema().target().gapMarks()).containsExactly("-999", "n.d.");
        assertThat(Reading.of("n.d.,1\n-999,2\n3,4\n5,6\n", marked).lines()).containsExactly(3L, 4L);
        refused("x,y\n1,1\n2,2\nNA,3\n4,4\n", marked, "line 4", "\"NA\"", "--na");
    }

    @Test
    void codesWithLettersAreTextButTypingErrorsAreNot() {
        assertThat(Reading.of(beside("ticket", i -> (i % 5 == 0 ? "PC " : "") + (17_000 + 13 * i)))
                        .notes())
                .contains("\"ticket\": it looks like an identifier");
        assertThat(Reading.of(beside("stage", i -> i % 8 == 0 ? "2b" : "" + (1 + i % 3)))
                        .names())
                .isEqualTo("stage=2,stage=2b,stage=3,a,y");
        refused(beside("x", i -> i == 30 ? "3O" : "" + i), "line 32", "3O");
        refused(beside("x", i -> i == 30 ? "l" : "" + i % 3), "line 32", "\"l\"");
        refused(beside("x", i -> i % 5 == 4 ? i + "kg" : "" + i), "line 6", "4kg");
    }

    @Test
    void rolesAreFoundByLooseNames() {
        String text = "Net Yield,w,log_t,site,a,b\n1,2,0.5,s1,7,8\n2,3,1.5,s2,8,9\n3,1,2.5,s1,9,1\n4,1,1,,9,1\n";
        ReadOptions options = with(ReadOption.TARGET, "net_yield")
                .with(ReadOption.WEIGHTS, "W")
                .with(ReadOption.OFFSET, "logt")
                .with(ReadOption.GROUP, "site")
                .withIgnore(List.of("B"));
        Reading reading = Reading.of(text, options);
        assertThat(reading.names()).isEqualTo("a,Net Yield");
        Block block = reading.blocks().get(0);
        assertThat(block.weights()).containsExactly(2, 3, 1);
        assertThat(block.offsets()).containsExactly(0.5, 1.5, 2.5);
        assertThat(block.unit(0)).isEqualTo(block.unit(2)).isNotEqualTo(block.unit(1));
        refused(text.replace("2,3,", "2,-1,"), options, "line 3", "negative");
        refused(text, with(ReadOption.TARGET, "net yeld"), "Did you mean \"Net Yield\"");
        refused(text, options.withFeatures(List.of("b")), "both --ignore and --features");
        refused("a,w,y\n1,0,2\n2,0,3\n", with(ReadOption.WEIGHTS, "w"), "all weights are 0");
    }

    @Test
    void aNameUsedTwiceIsRefusedUnlessIgnored() {
        String text = "a,b,a,y\n1,2,3,4\n5,6,7,9\n";
        refused(text, "columns 1 and 3", "\"a\"");
        assertThat(Reading.of(text, DEFAULTS.withIgnore(List.of("a"))).names()).isEqualTo("b,y");
    }

    @Test
    void aYesOrNoTargetBecomesZeroAndOne() {
        for (String pair : List.of("no Yes", "FALSE TRUE", "2 10", "-1 1", "0 1", "none some")) {
            String[] levels = pair.split(" ");
            Reading reading = Reading.of(table("a,y", 4, i -> i + "," + levels[1 - i % 2]), BINOMIAL);
            assertThat(reading.column(1)).as(pair).containsExactly(1, 0, 1, 0);
        }
        assertThat(Reading.of("a,y\n1,yes\n2,no\n", BINOMIAL).schema().target().levels())
                .containsExactly("no", "yes");
        refused("a,y\n1,yes\n2,no\n3,maybe\n", BINOMIAL, "3 values", "maybe");
        refused("a,y\n1,yes\n2,yes\n", BINOMIAL, "1 value", "yes");
        refused("a,y\n1,0\n2,0\n,1\n", BINOMIAL, "1 value");
        refused("a,y\n1,0\n2,1\n3,1\n4,yes\n", BINOMIAL, "line 5", "yes");
        refused("a,y\n1,yes\n2,no\n", "--family binomial");
        refused("a,y\n1,3\n2,-1\n", DEFAULTS.withFamily(Family.POISSON), "line 3", "poisson");
    }

    @Test
    void aThousandShopsAreLevelsAndTheLimitIsNamed() {
        String shops = table("shop,a,y", 3003, i -> "k" + i % 1001 + "," + i % 7 + "," + i % 5);
        assertThat(Reading.of(shops).schema().columns().get(0).levels()).hasSize(1001);

        String beyond = table("shop,a,y", 200_002, i -> "k" + i / 2 + "," + i % 7 + "," + i % 5);
        assertThat(Reading.of(beyond).notes()).contains("Left out the column \"shop\": it has more than 100000");
        refused(beyond, DEFAULTS.withCategorical(List.of("shop")), "more than 100000 levels");
    }
}
