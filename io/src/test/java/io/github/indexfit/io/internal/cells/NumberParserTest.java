package io.github.indexfit.io.internal.cells;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberParserTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "1,234,567.5|1234567.5",
                "1.234.567,5|1234567.5",
                "1\u00A0234,5|1234.5",
                "1'234.5|1234.5",
                "12,34,567|1234567",
                "0,123|0.123",
                "1234,567|1234.567",
                "−3|-3",
                "(3.5)|-3.5",
                "3.5-|-3.5",
                "-$3|-3",
                "3,50 €|3.5",
                "0.7%|0.007",
                "１２．５|12.5",
                "1.5D-02|0.015",
                "+1e3|1000"
            })
    void spellingsThatHaveOneMeaning(String text, double value) {
        assertThat(NumberParser.parse(text, Decimal.UNKNOWN)).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,234",
                "1.234",
                "1.2.3",
                "1,23,4",
                "12 34",
                "1,234 567",
                "--1",
                "(1",
                "(-1)",
                "1-2",
                "1e",
                "1d",
                "2f",
                "0x10",
                "½",
                "$5%",
                "3D2",
                "-",
                "."
            })
    void spellingsThatHaveNoneOrTwo(String text) {
        assertThat(NumberParser.parse(text, Decimal.UNKNOWN)).isNaN();
    }
}
