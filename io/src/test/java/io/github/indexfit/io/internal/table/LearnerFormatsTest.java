package io.github.indexfit.io.internal.table;

import static io.github.indexfit.io.internal.table.Reading.DEFAULTS;
import static io.github.indexfit.io.internal.table.Reading.with;
import static io.github.indexfit.io.internal.table.TextLayoutTest.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Table;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** ARFF and LIBSVM. */
class LearnerFormatsTest {
    private static final String ARFF = "% a long description\n".repeat(200) + """
            @RELATION 'field trial'
            @attribute 'dose (mg)' NUMERIC
            @attribute site { NA, 'a, b', 'it\\'s' }
            @attribute plot {2,1}
            @attribute y real % the yield
            @DATA
            """;

    @Test
    void arffRowsAreDenseOrSparse() {
        Reading reading =
                Reading.of(ARFF + "1.5,NA,1,3\r\n% between\n2, 'a, b', 2, 4\n?,NA,1,5\n{1 \"it's\", 3 6}\n{}");
        assertThat(reading.names()).isEqualTo("dose (mg),site=a, b,site=it's,plot=2,y");
        assertThat(reading.rows())
                .isDeepEqualTo(new double[][] {{1.5, 0, 0, 0, 3}, {2, 1, 0, 1, 4}, {0, 0, 1, 1, 6}, {0, 0, 0, 1, 0}});
        assertThat(reading.lines()).containsExactly(207L, 209L, 211L, 212L);
    }

    @Test
    void faultsInArffHaveTheirLine() {
        refused(ARFF + "1,NA,1\n", "line 207", "3 values", "4 attributes");
        refused(ARFF + "1,EU,1,2\n", "line 207", "\"site\"", "\"EU\"");
        refused(ARFF + "{3 1, 0 2}\n", "line 207", "must increase");
        refused(ARFF + "1,NA,1,2,{5}\n", "--weights");
        refused("@relation r\n@attribute bag relational\n", "line 2", "relational");
        refused(ARFF, with(ReadOption.SKIP, 1), "--skip does not apply", "ARFF");
    }

    @Test
    void libsvmLeavesOutZeros() {
        Reading reading = Reading.of("# made by hand\n-1\n+1 1:0.5 3:2e1 # first\n\n-1 2:-4\n");
        assertThat(reading.names()).isEqualTo("x1,x2,x3,y");
        assertThat(reading.rows()).isDeepEqualTo(new double[][] {{0, 0, 0, -1}, {0.5, 0, 20, 1}, {0, -4, 0, -1}});
        assertThat(Reading.of("1 qid:7 1:2\n3 qid:8 0:4\n").names()).isEqualTo("x0,x1,y");
        refused("1 1:2\n2 2:1 1:3\n", "line 2", "increasing");
        refused("1 1:2\n2,3 1:3\n", "line 2", "one label");
        refused("1 1:2\n2 900000:3\n", "more than 100000 columns");
    }

    @Test
    void wideLibsvmRowsStaySparse() {
        byte[] text = "1 2:5 30000:6\n2 7:nan\n3 7:8 9:1\n".getBytes(StandardCharsets.UTF_8);
        try (Table table =
                Reading.withFile(text, file -> Tables.read(file, DEFAULTS.withIgnore(List.of("x1", "x9"))))) {
            Block block = table.store().block(0);
            assertThat(block.width()).isEqualTo(29_998);
            assertThat(block.values()).containsExactly(5, 6, 8);
            assertThat(List.of(block.feature(0, 0), block.feature(0, 1), block.feature(1, 2)))
                    .containsExactly(0, 29_997, 5);
            assertThat(table.notes()).anyMatch(note -> note.contains("1 in \"x7\""));
        }
    }

    @Test
    void declaredLevelsMayAllLookLikeGaps() {
        String text = "@relation r\n@attribute pool {NA,None}\n@attribute y real\n@data\nNA,1\nNone,2\nNA,3\n";
        assertThat(Reading.of(text).names()).isEqualTo("pool=None,y");
    }

    @Test
    void aModelGivesLibsvmItsWidth() {
        Reading reading = Reading.withFile(
                "1 1:5\n2 2:6 9:1\n".getBytes(StandardCharsets.UTF_8),
                file -> Reading.of(Tables.read(file, Schema.numbered(3), false, DEFAULTS)));
        assertThat(reading.rows()).isDeepEqualTo(new double[][] {{5, 0, 0, 1}, {0, 6, 0, 2}});
        assertThat(reading.notes()).contains("beyond the model's x1 to x3, from line 2");
    }
}
