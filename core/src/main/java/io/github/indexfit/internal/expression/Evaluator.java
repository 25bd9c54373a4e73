package io.github.indexfit.internal.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's workspace for forward-mode differentiation. It walks the tree once for each chunk of rows, so every
 * node is a simple loop over arrays that stay in the first-level cache.
 */
final class Evaluator {
    private static final int CHUNK = 256;
    private static final ThreadLocal<Evaluator> LOCAL = ThreadLocal.withInitial(Evaluator::new);

    private final double[] z = new double[CHUNK];
    /** A value array and a slope array for each level of pending operands. */
    private final List<double[]> stack = new ArrayList<>();

    private int count;

    private Evaluator() {}

    static void evaluate(Node root, double[] z, int count, double[] value, double[] slope) {
        Evaluator local = LOCAL.get();
        for (int from = 0; from < count; from += CHUNK) {
            local.count = Math.min(CHUNK, count - from);
            System.arraycopy(z, from, local.z, 0, local.count);
            local.visit(root, 0);
            System.arraycopy(local.array(0), 0, value, from, local.count);
            System.arraycopy(local.array(1), 0, slope, from, local.count);
        }
    }

    private double[] array(int position) {
        while (stack.size() <= position) {
            stack.add(new double[CHUNK]);
        }
        return stack.get(position);
    }

    /** Leaves the node's values in array {@code top} and its slopes in the next. */
    private void visit(Node node, int top) {
        double[] value = array(top);
        double[] slope = array(top + 1);
        if (node instanceof Node.Binary binary) {
            visit(binary.left(), top);
            visit(binary.right(), top + 2);
            combine(binary.operator(), value, slope, array(top + 2), array(top + 3), count);
        } else if (node instanceof Node.Unary unary) {
            visit(unary.argument(), top);
            apply(unary.function(), value, slope, count);
        } else if (node instanceof Node.Power power) {
            visit(power.base(), top);
            raise(power.exponent(), value, slope, array(top + 2), count);
        } else if (node instanceof Node.Constant constant) {
            Arrays.fill(value, 0, count, constant.value());
            Arrays.fill(slope, 0, count, 0);
        } else {
            System.arraycopy(z, 0, value, 0, count);
            Arrays.fill(slope, 0, count, 1);
        }
    }

    private static void apply(Elementary function, double[] value, double[] slope, int count) {
        for (int i = 0; i < count; i++) {
            double x = value[i];
            value[i] = function.value(x);
            // A flat argument stays flat even where the function's own slope is infinite, as in sqrt(relu(z)).
            slope[i] = slope[i] == 0 ? 0 : slope[i] * function.slope(x, value[i]);
        }
    }

    private static void raise(int exponent, double[] value, double[] slope, double[] lower, int count) {
        System.arraycopy(value, 0, lower, 0, count);
        for (int k = 2; k < exponent; k++) {
            for (int i = 0; i < count; i++) {
                lower[i] *= value[i];
            }
        }
        double factor = exponent;
        for (int i = 0; i < count; i++) {
            slope[i] *= factor * lower[i];
            value[i] *= lower[i];
        }
    }

    private static void combine(Operator operator, double[] a, double[] da, double[] b, double[] db, int count) {
        switch (operator) {
            case ADD -> add(1, a, da, b, db, count);
            case SUBTRACT -> add(-1, a, da, b, db, count);
            case MULTIPLY -> multiply(a, da, b, db, count);
            default -> {
                for (int i = 0; i < count; i++) {
                    da[i] = operator.slope(a[i], da[i], b[i], db[i]);
                    a[i] = operator.value(a[i], b[i]);
                }
            }
        }
    }

    private static void add(double sign, double[] a, double[] da, double[] b, double[] db, int count) {
        for (int i = 0; i < count; i++) {
            a[i] += sign * b[i];
            da[i] += sign * db[i];
        }
    }

    private static void multiply(double[] a, double[] da, double[] b, double[] db, int count) {
        for (int i = 0; i < count; i++) {
            da[i] = da[i] * b[i] + a[i] * db[i];
            a[i] *= b[i];
        }
    }
}
