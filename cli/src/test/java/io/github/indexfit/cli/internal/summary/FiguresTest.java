package io.github.indexfit.cli.internal.summary;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
    @ParameterizedTest
    @CsvSource({
        "0.5, 0.5000",
        "-0.000123456, -0.0001235",
        "1.23456e-9, 1.235e-9",
        "9.99996, 10.00",
        "123456.7, 123457",
        "9.9999e11, 1.000e12",
        "-0.0, 0",
        "NaN, -"
    })
    void fourDigitsShowAtAnySize(double value, String expected) {
        assertThat(Figures.of(value)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0.123456, 0.021, 0.123", "-23333.4, 5197, -23333", "-0.000583, 0.22, -0.00058", "0.5, 1e-17, 0.5000000"
    })
    void anEstimateIsRoundedByItsError(double value, double error, String expected) {
        assertThat(Figures.asKnown(value, error)).isEqualTo(expected);
    }

    @Property(tries = 300, seed = "1")
    void aFigureReadsBackToFourDigits(
            @ForAll @IntRange(min = -999_999, max = 999_999) int digits,
            @ForAll @IntRange(min = -300, max = 300) int exponent) {
        double value = digits * Math.pow(10, exponent);
        assertThat(Math.abs(Double.parseDouble(Figures.of(value)) - value))
                .isLessThanOrEqualTo(5.001e-4 * Math.abs(value));
    }

    @Test
    void aPlotOfALineRisesAndTellsItsEndsApart() {
        double[] values = new double[TextPlot.COLUMNS];
        Arrays.setAll(values, c -> TextPlot.at(c, 0, 1));
        List<String> lines = TextPlot.of(values, 1e9, 1e9 + 2, 4, "index");
        assertThat(lines.get(0)).startsWith("  1.000 |  ").endsWith("'");
        assertThat(lines.get(3)).startsWith("      0 |.").endsWith("  ");
        assertThat(lines.get(5)).contains("1.0000000000e9", "1.0000000020e9");
    }
}
