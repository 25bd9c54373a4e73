package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A curve of each registered type, read from made-up fields, and the curves that are saved as another type. */
public final class ExampleCurves {
    private ExampleCurves() {}

    public static List<Curve> all() {
        List<Curve> curves = new ArrayList<>();
        for (String type : Curves.types()) {
            curves.add(Curves.read(new MadeUp(type, new SplittableRandom(1))));
        }
        curves.add(new Neuron(Expression.parse("relu"), -1, 0.2));
        curves.add(new Neuron(Expression.parse("tanh"), 0.7, -0.3));
        curves.add(new ScaledLink(Expression.parse("square"), 0.4, -0.8, 0.3));
        return curves;
    }

    private record MadeUp(String type, SplittableRandom random) implements CurveFields {
        @Override
        public String string(String key) {
            return key.equals("type") ? type : "sigmoid";
        }

        @Override
        public double number(String key) {
            return random.nextDouble(0.5, 1.5);
        }

        @Override
        public double[] numbers(String key) {
            // A joint curve has a scale for each index, and the shared tests take one.
            return key.equals("scales") ? new double[] {0.8} : new double[] {-1, -0.2, 0.3, 1.2};
        }

        @Override
        public double[] numbers(String key, int length) {
            return random.doubles(length, -1, 1).toArray();
        }

        @Override
        public RuntimeException fault(String key, String wanted) {
            return new IllegalStateException(key + " should be " + wanted);
        }
    }
}
