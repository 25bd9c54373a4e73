package io.github.indexfit.report.internal.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class ChartTest {

    private static List<String> labels(Axis axis, double low, double high) {
        return Ticks.of(AxisScale.covering(axis.range(low, high), List.of()), 7).stream()
                .map(Ticks.Tick::label)
                .toList();
    }

    @Test
    void ticksAreRound() {
        assertThat(labels(Axis.linear(""), -0.2, 0.4)).containsExactly("−0.2", "−0.1", "0", "0.1", "0.2", "0.3", "0.4");
        assertThat(labels(Axis.linear(""), 0, 3e-9))
                .containsExactly("0", "5e−10", "1e−9", "1.5e−9", "2e−9", "2.5e−9", "3e−9");
        assertThat(labels(Axis.whole(""), 1, 3)).containsExactly("1", "2", "3");
        assertThat(labels(Axis.log(""), 1, 50)).containsExactly("1", "2", "5", "10", "20", "50");
        assertThat(labels(Axis.log(""), 10, 1e4)).containsExactly("10", "100", "1,000", "10,000");
        assertThat(labels(Axis.log(""), 1e-12, 1))
                .containsExactly("1e−12", "1e−10", "1e−8", "1e−6", "1e−4", "1e−2", "1");
    }

    @Property(tries = 300, seed = "1")
    void anyRangeGetsAFewDistinctLabels(
            @ForAll @DoubleRange(min = -9, max = 9) double start,
            @ForAll @IntRange(min = -200, max = 200) int power,
            @ForAll @IntRange(min = -18, max = 6) int relativePower) {
        double low = start * Math.pow(10, power);
        assertThat(labels(Axis.linear(""), low, low + Math.pow(10, power + relativePower)))
                .hasSizeBetween(2, 8)
                .doesNotHaveDuplicates();
    }

    @Test
    void aPointLandsWhereItsAxesSay() {
        AxisScale scale = new AxisScale(Axis.log(""), 0, 4, 400, 0);
        assertThat(scale.pixel(10)).isEqualTo(300);
        assertThat(scale.shows(0)).isFalse();
    }

    @Test
    void aChartIsAWellFormedFileWhateverItsValuesAndLabels() throws Exception {
        double[] wild = {Double.NaN, -1, 0, 1e-300, 5, 1e300, Double.POSITIVE_INFINITY};
        String label = "a<b & \"c\"" + (char) 0 + (char) 0xD800;
        String svg = new Chart(Axis.log(label), Axis.linear("y"))
                .add(Marks.series(wild, wild, Style.series(1, label)))
                .add(Marks.band(wild, wild, wild, Style.series(2, "band")))
                .add(Marks.errorBars(wild, wild, wild, Style.guide()))
                .svg()
                .toString();
        Document parsed =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(svg)));
        assertThat(parsed.getDocumentElement().getTextContent()).contains("a<b & \"c\"");
        assertThat(svg).doesNotContain("NaN", "Infinity");
    }
}
