package io.github.indexfit.report.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class TextTest {

    @Test
    void numbersKeepTheirSizeAndSign() {
        assertThat(DoubleStream.of(0, -0.012345, 1234.56, 999.96, 3.14e-7, 2.5e12, Double.NaN)
                        .mapToObj(NumberText::brief))
                .containsExactly("0", "−0.0123", "1,235", "1,000", "3.14e−7", "2.5e12", "–");
    }

    @Test
    void aLongNameKeepsBothEndsAndWholeCharacters() {
        assertThat(LabelText.shorten("temperature_lag_12", 9)).isEqualTo("temp…g_12");
        assertThat(LabelText.shorten("😀".repeat(9), 3)).isEqualTo("😀…😀");
    }

    @Test
    void textAndAttributesAreEscaped() {
        assertThat(Element.of("p", "<&>").set("title", "\" on=\""))
                .hasToString("<p title=\"&quot; on=&quot;\">&lt;&amp;&gt;</p>");
    }
}
