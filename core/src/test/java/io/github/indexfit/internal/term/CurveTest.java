package io.github.indexfit.internal.term;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.expression.NumericFormula;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every curve must do. The expected derivatives are central differences. */
class CurveTest {
    private static final double[] POINTS = {-2.3, -0.7, 0.05, 0.6, 1.1, 2.9};
    private static final double STEP = 1e-6;

    static List<Curve> curves() {
        List<Curve> curves = ExampleCurves.all();
        Expression tanh = Expression.parse("tanh");
        // Where the link's own value or slope cannot be had by a division.
        curves.addAll(
                List.of(new ScaledLink(tanh, 0, 1.3, 0.2), new ScaledLink(tanh, 2, 0, 0.2), new Neuron(tanh, 0, 0.2)));
        return curves;
    }

    @Test
    void everyClassOfCurveHasAnExample() throws IOException {
        try (Stream<Path> files =
                Files.list(Path.of("src/main/java", Curve.class.getPackageName().split("\\.")))) {
            List<String> declared = new ArrayList<>();
            for (Path file : files.toList()) {
                if (Pattern.compile(
                                "(?<!abstract )class \\w+ (?:implements[\\w\\s,]*\\bCurve|extends JointCurve)\\b|record (?!Section)[^{]*implements Curve\\b")
                        .matcher(Files.readString(file))
                        .find()) {
                    declared.add(file.getFileName().toString().replace(".java", ""));
                }
            }
            assertThat(curves().stream().map(curve -> curve.getClass().getSimpleName()))
                    .hasSameElementsAs(declared);
        }
    }

    @ParameterizedTest
    @MethodSource("curves")
    void theSlopeIsTheDerivativeInTheIndex(Curve curve) {
        for (double z : POINTS) {
            assertThat(curve.slope(z))
                    .isCloseTo((curve.value(z + STEP) - curve.value(z - STEP)) / (2 * STEP), within(1e-7));
        }
    }

    @ParameterizedTest
    @MethodSource("curves")
    void theJacobianIsTheDerivativeInTheParameters(Curve curve) {
        int count = POINTS.length;
        int stride = curve.parameters().length + 2;
        double[] value = new double[count];
        double[] slope = new double[count];
        double[] factors = {1, -2, 0, 0.5, 3, 1};
        double[] jacobian = new double[count * stride];
        curve.evaluate(POINTS, count, value, slope);
        curve.jacobian(POINTS, count, value, slope, factors, jacobian, stride, 1);
        double[] expected = new double[jacobian.length];
        for (int k = 0; k < stride - 2; k++) {
            double[] above = moved(curve, k, STEP).values(POINTS);
            double[] below = moved(curve, k, -STEP).values(POINTS);
            for (int i = 0; i < count; i++) {
                expected[i * stride + 1 + k] = factors[i] * (above[i] - below[i]) / (2 * STEP);
            }
        }
        assertThat(jacobian).containsExactly(expected, within(1e-7));
    }

    private static Curve moved(Curve curve, int k, double step) {
        double[] parameters = curve.parameters();
        parameters[k] += step;
        return curve.withParameters(parameters);
    }

    @ParameterizedTest
    @MethodSource("curves")
    void everyRewritingKeepsTheFunction(Curve curve) {
        Curve read = Curves.read(new Saved(curve.fields()));
        for (double z : POINTS) {
            double value = curve.value(z);
            assertThat(read.value(z)).isEqualTo(value);
            // The formulas of joint curves are run by ONNX Runtime, in the io module.
            if (!(curve instanceof JointCurve)) {
                assertThat(curve.formula(new NumericFormula(), z)).isCloseTo(value, within(1e-12));
            }
            assertThat(curve.mirrored().value(-z)).isCloseTo(value, within(1e-12));
            assertThat(curve.rescaled(3, 2, 0.5).value((z - 0.5) / 2)).isCloseTo(3 * value, within(1e-12));
            assertThat(curve.rescaled(3, 1, 0.5).value(z - 0.5)).isCloseTo(3 * value, within(1e-12));
            for (boolean backward : new boolean[] {false, true}) {
                SignChoice choice = curve.oriented(backward);
                assertThat(choice.curve()).hasSameClassAs(curve);
                assertThat(choice.level() + choice.curve().value(choice.negated() ? -z : z))
                        .isCloseTo(value, within(1e-9));
            }
        }
    }

    private record Saved(List<Map.Entry<String, Object>> fields) implements CurveFields {
        private Object get(String key) {
            return fields.stream()
                    .filter(field -> field.getKey().equals(key))
                    .findFirst()
                    .orElseThrow()
                    .getValue();
        }

        @Override
        public String string(String key) {
            return (String) get(key);
        }

        @Override
        public double number(String key) {
            return (Double) get(key);
        }

        @Override
        public double[] numbers(String key) {
            return (double[]) get(key);
        }

        @Override
        public double[] numbers(String key, int length) {
            assertThat(numbers(key)).hasSize(length);
            return numbers(key);
        }

        @Override
        public RuntimeException fault(String key, String wanted) {
            return new IllegalStateException(key + " should be " + wanted);
        }
    }
}
