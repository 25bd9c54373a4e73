package io.github.indexfit.io.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK's parser rounds correctly, and is the oracle. */
class PlainNumbersTest {

    @Test
    void randomDigitsRoundCorrectly() {
        Random random = new Random(1);
        for (int attempt = 0; attempt < 200_000; attempt++) {
            StringBuilder text = new StringBuilder("0".repeat(random.nextInt(8) == 0 ? random.nextInt(8) : 0));
            for (int digits = 1 + random.nextInt(22); digits > 0; digits--) {
                text.append(random.nextInt(10));
            }
            text.insert(random.nextInt(text.length() + 1), '.');
            check((random.nextBoolean() ? "-" : "")
                    + text
                    + (random.nextInt(3) == 0 ? "e" + (random.nextInt(60) - 30) : ""));
        }
    }

    @Test
    void numbersNearTheMiddleOfTwoDoublesRoundCorrectly() {
        Random random = new Random(2);
        for (int attempt = 0; attempt < 50_000; attempt++) {
            double value = Math.scalb(1 + random.nextDouble(), random.nextInt(70) - 8);
            BigDecimal middle = new BigDecimal(value).add(new BigDecimal(Math.ulp(value) / 2));
            check(middle.round(new MathContext(17 + random.nextInt(3))).toPlainString());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-0",
                "0.0000000000000000",
                "9007199254740993",
                "9999999999999999999",
                "18446744073709551617",
                "4.9e-324",
                "1.7976931348623157E+308",
                "1e-99999999999",
                "1e22",
                "1e23",
                "0e0"
            })
    void edges(String text) {
        check(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "-.", "e5", ".e1", "x1"})
    void noNumberStartsHere(String text) {
        assertThat(parser(text).parse(0, '.', new double[1], 0)).isEqualTo(-1);
    }

    private static PlainNumbers parser(String text) {
        return new PlainNumbers((text + "\n" + "7".repeat(PlainNumbers.SLACK)).getBytes(StandardCharsets.US_ASCII));
    }

    private static void check(String text) {
        double[] value = new double[1];
        int end = parser(text).parse(0, '.', value, 0);
        if (end != text.length() || Double.compare(value[0], Double.parseDouble(text)) != 0) {
            throw new AssertionError(text + " gave " + value[0] + ", ending at " + end);
        }
    }
}
