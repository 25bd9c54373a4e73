package io.github.indexfit.internal.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.indexfit.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
    private static final List<String> TOKENS = List.of(
            "z", "z", "2", "0", ".5", "1e3", "e", "pi", "+", "-", "*", "/", "^", "**", "(", ")", ")", ",", " ", "exp(",
            "he3(", "max(", "log(", "relu", "\u001b", "é", ".");

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "-2^2+z; 0; -4",
                "2^3^z; 2; 512",
                "z**-2; 2; 0.25",
                "8/z/2; 2; 2",
                "1-z-1; 3; -3",
                "2*-z; 3; -6",
                "z^3 − 3×z; 2; 2",
                "1.5e1*z+.5; 2; 30.5",
                "cos(pi*z)+log(e); 1; 0",
                "min(max(z,-1),1); -3; -1",
                " ReLU ; -1; 0",
                "square; -3; 9",
                "linear; -3; -3",
                "sigmoid; -800; 0",
                "softplus; 800; 800",
                "he2(z)*sqrt(2); 2; 3",
                "he3(z)*sqrt(6); 2; 2",
                "he4(z)*sqrt(24); 2; -5",
                "he5(z)*sqrt(120); 1.5; -3.65625",
                "he6(z)*sqrt(720); 2; -11",
                "bump(z)*e; 1; 1"
            })
    void valuesMatchArithmeticByHand(String text, double z, double expected) {
        assertEquals(expected, Expression.parse(text).value(z), 1e-13);
    }

    @Test
    void slopesMatchFiniteDifferencesAndArraysMatchScalars() {
        List<String> texts = new ArrayList<>(Expression.names());
        texts.addAll(List.of("z^z", "2^z/(1+z^2)", "max(z,sin(3*z))-min(z^2,1)", "-z^7", "abs(z)^1.5"));
        double[] z = new double[601];
        Arrays.setAll(z, i -> 0.1003 + i / 300.0);
        for (String text : texts) {
            Expression link = Expression.parse(text);
            double[] value = new double[z.length];
            double[] slope = new double[z.length];
            link.evaluate(z, z.length, value, slope);
            for (int i = 0; i < z.length; i++) {
                double difference = (link.value(z[i] + 1e-6) - link.value(z[i] - 1e-6)) / 2e-6;
                assertEquals(difference, slope[i], 1e-6 * (1 + Math.abs(difference)), text);
                assertEquals(link.value(z[i]), value[i], text);
            }
        }
    }

    @Test
    void flatPartsHaveSlopeZero() {
        for (String text : List.of("relu", "sqrt(relu(z))", "relu(z)^0.5")) {
            double[] slope = {9, 9, 9};
            Expression.parse(text).evaluate(new double[] {-1, -0.0, 0}, 3, new double[3], slope);
            assertArrayEquals(new double[3], slope, 0, text);
        }
    }

    @Test
    void tanhAndSoftplusKeepTheirRelativeAccuracy() {
        for (double z = 1e-12; z < 700; z *= 1.3) {
            assertEquals(1, Expression.parse("tanh").value(-z) / StrictMath.tanh(-z), 1e-14);
            assertEquals(1, Expression.parse("softplus").value(-z) / StrictMath.log1p(StrictMath.exp(-z)), 1e-14);
        }
    }

    @Test
    void bitsStayTheSameOnceCompiled() {
        Expression link = Expression.parse("tanh(z)+softplus(z)*sin(z)+abs(z)^1.7-cos(z)*sigmoid(z)");
        double[] z = new double[500];
        Arrays.setAll(z, i -> (i - 250) / 37.0);
        double[][] first = new double[2][z.length];
        double[][] later = new double[2][z.length];
        link.evaluate(z, z.length, first[0], first[1]);
        for (int repeat = 0; repeat < 1000; repeat++) {
            link.evaluate(z, z.length, later[0], later[1]);
            assertArrayEquals(first, later);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "sigmod; Did you mean \"sigmoid\"",
                "z+tahn(z); character 3: there is no name \"tahn\". Did you mean \"tanh\"",
                "x^2; The variable is z",
                "3z; character 2: expected an operator",
                "(z+1; character 1: this ( is never closed",
                "z); closes nothing",
                "z^; found the end",
                "sin z; Write a call as sin(z)",
                "max(z); two arguments",
                "1.2.3*z; is not a number",
                "z*1e999; not a finite number",
                "z/0; divides by 0",
                "pi; is constant",
                "he6(he6(he6(he6(he6(he6(he6(z))))))); too large"
            })
    void faultsAreNamedWithTheirPlace(String text, String expected) {
        assertThatThrownBy(() -> Expression.parse(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(expected);
    }

    @Test
    void lengthAndDepthAreLimited() {
        assertThatThrownBy(() -> Expression.parse("z+".repeat(300) + "z")).hasMessageContaining("1 to 500");
        assertThatThrownBy(() -> Expression.parse("(".repeat(400))).hasMessageContaining("nested");
        assertEquals(250, Expression.parse("z+".repeat(249) + "z").value(1));
    }

    @Test
    void reluIsKnownInAnySpellingAndAfterSerialization() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(Expression.parse("max(0, z)"));
        }
        Expression read =
                (Expression) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(read.isRelu()).isTrue();
        assertEquals(2, read.value(2));
        assertThat(Expression.parse("relu(z-1)").isRelu()).isFalse();
    }

    @Property(tries = 5000, seed = "1")
    void anyTextGivesAFunctionOrOurError(@ForAll @Size(max = 9) List<@IntRange(max = 26) Integer> picks) {
        StringBuilder text = new StringBuilder();
        picks.forEach(pick -> text.append(TOKENS.get(pick)));
        Expression link;
        try {
            link = Expression.parse(text.toString());
        } catch (InvalidInputException e) {
            assertThat(e.getMessage()).startsWith("The link").doesNotContain("\u001b");
            return;
        }
        double[] value = new double[1];
        link.evaluate(new double[] {0.7}, 1, value, new double[1]);
        assertEquals(Expression.parse(link.text()).value(0.7), value[0]);
    }
}
