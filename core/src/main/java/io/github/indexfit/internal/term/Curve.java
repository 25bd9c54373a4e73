package io.github.indexfit.internal.term;

import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.penalty.Penalty;
import io.github.indexfit.internal.penalty.PrecisionKey;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;

/**
 * A fitted function g of one index z, or of several. It owns all that is particular to its kind, so no code outside
 * this package tests its class. Implementations are immutable.
 *
 * <p>With several indices, {@code z} and {@code slope} hold index m of row i at m · count + i.
 */
public interface Curve extends Serializable {

    /** "identity", "spline", or a given link's name or expression. */
    String name();

    /** The number of indices that g takes. */
    default int indices() {
        return 1;
    }

    /** Overwrites {@code value[i]} with g(z[i]) and {@code slope[i]} with g′(z[i]). The three arrays must differ. */
    void evaluate(double[] z, int count, double[] value, double[] slope);

    /** As {@link #evaluate}, where the slopes are not wanted. {@code spare} is as long as z, and may be overwritten. */
    default void evaluateValues(double[] z, int count, double[] value, double[] spare) {
        evaluate(z, count, value, spare);
    }

    /** g at each point. */
    default double[] values(double[] z) {
        double[] values = new double[z.length / indices()];
        evaluateValues(z, values.length, values, new double[z.length]);
        return values;
    }

    default double value(double z) {
        return values(new double[] {z})[0];
    }

    default double slope(double z) {
        double[] slope = new double[1];
        evaluate(new double[] {z}, 1, new double[1], slope);
        return slope[0];
    }

    /** The curve z ↦ factor · g(scale · z + shift), for a positive scale. */
    Curve rescaled(double factor, double scale, double shift);

    /** The same with a scale and a shift for each index. */
    default Curve rescaled(double factor, double[] scales, double[] shifts) {
        return rescaled(factor, scales[0], shifts[0]);
    }

    /** g along one of its indices, with any others held at their middles. */
    default Curve section(int index) {
        return this;
    }

    /**
     * If the curve knows how far its error grows away from the fitted rows, a function from z to that error's size. Only
     * its ratios count, so rescaling the curve leaves it as it is. Keep it for many rows, since making it may take a factorisation.
     *
     * @param alone false in a mix, whose other members err at the fitted rows too
     */
    default Optional<UnaryOperator<double[]>> doubt(boolean alone) {
        return Optional.empty();
    }

    /** About the operations that one row takes, by which a summary limits the rows that it looks at. */
    default int cost() {
        return 30;
    }

    /** The curve z ↦ g(−z). */
    Curve mirrored();

    /** Rewrites the term for the sign rule, which wants its weights negated if they are {@code backward}. */
    default SignChoice oriented(boolean backward) {
        return new SignChoice(backward, backward ? mirrored() : this, 0);
    }

    /** A copy of the parameters that the solver may move. */
    double[] parameters();

    /** The curve of the same shape with other {@link #parameters}. */
    Curve withParameters(double[] parameters);

    /**
     * Writes factors[i] · ∂g/∂θ[k] at z[i] to {@code out[i · stride + at + k]}, which holds 0. A row whose factor is 0
     * is skipped, since it may hold anything. The value and slope are those that {@link #evaluate} gave.
     */
    void jacobian(
            double[] z, int count, double[] value, double[] slope, double[] factors, double[] out, int stride, int at);

    /**
     * The term's penalties around its present weights and parameters. The default is the mean squared gradient,
     * |w|² · mean g′², which is ridge regression when g is a line.
     */
    default List<Penalty> penalties(double[] weights, ParameterBlock block, TermMoments moments) {
        PrecisionKey key = new PrecisionKey(PrecisionKey.Part.WEIGHTS, block.term());
        int count = block.weightCount() / indices();
        List<Penalty> penalties = new ArrayList<>();
        for (int m = 0; m < indices(); m++) {
            penalties.add(Penalty.ridge(block.weightsAt() + m * count, count, moments.squaredSlopes()[m], key));
        }
        return penalties;
    }

    default Damping damping() {
        return Damping.FULL;
    }

    /** Whether this is a model's linear part, whose weights are always free. */
    default boolean isLinear() {
        return false;
    }

    /** Whether the parameters can stretch g along each index, so that the solver must pin the indices' scales. */
    boolean absorbsScale();

    /** Whether the parameters can add a constant to g, so that the solver must pin its mean. */
    default boolean absorbsLevel() {
        return false;
    }

    /** Whether g never falls if its parameters never do. A monotone fit constrains such curves alone. */
    default boolean isMonotoneWhenSorted() {
        return false;
    }

    /** The number of intervals between the knots; 0 if there are none. */
    default int intervals() {
        return 0;
    }

    /** Whether g is built on knots, which {@link Knots} should place anew when the index moves. */
    default boolean hasKnots() {
        return intervals() > 0;
    }

    /** The product a · s if g(z) = a · max(0, s z + b), by which such terms' weights are compared. */
    default OptionalDouble reluGain() {
        return OptionalDouble.empty();
    }

    /** The same function as the kind of curve that a model file gives back. */
    default Curve saved() {
        return this;
    }

    /** The fields in a model file, in order, starting with "type". Each is a string, a double or a double[]. */
    List<Map.Entry<String, Object>> fields();

    /** g(z), for export. */
    <T> T formula(Formula<T> formula, T z);

    /** A few words for a caption. */
    default String title() {
        return name();
    }

    /** g(index) + constant, or words in its place, for a text summary. */
    String text(Notation notation, double constant);
}
