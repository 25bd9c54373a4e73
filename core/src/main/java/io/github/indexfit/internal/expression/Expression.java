package io.github.indexfit.internal.expression;

import io.github.indexfit.InvalidInputException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A function of z, given by name or typed out. Immutable, and safe to share between threads. */
public final class Expression implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST = 500;

    private final String text;
    private final transient Node root;
    private final transient boolean relu;

    private Expression(String text, Node root) {
        this.text = text;
        this.root = root;
        this.relu = root instanceof Node.Unary unary
                && unary.function() == Elementary.RELU
                && unary.argument() instanceof Node.Variable;
    }

    /**
     * Reads a name such as {@code relu}, or an expression such as {@code z^3-3*z}.
     *
     * @throws InvalidInputException with the position of the fault
     */
    public static Expression parse(String nameOrText) {
        String text = nameOrText.strip();
        if (text.isEmpty() || text.length() > LONGEST) {
            throw new InvalidInputException("The link has " + text.length() + " characters, but needs 1 to " + LONGEST
                    + ". Give a name such as relu, or an expression in z such as z^3-3*z.");
        }
        String name = text.toLowerCase(Locale.ROOT);
        if (Vocabulary.links().contains(name)) {
            return new Expression(name, Parser.parse(name + "(z)"));
        }
        Node root = Parser.parse(text);
        if (root instanceof Node.Constant) {
            throw new InvalidInputException(
                    "The link \"" + text + "\" is constant. Give an expression that depends on z, such as z^2.");
        }
        return new Expression(text, root);
    }

    /** The names that are links by themselves. */
    public static List<String> names() {
        return List.copyOf(Vocabulary.links());
    }

    /** The name, or the text as typed. It parses back to the same function. */
    public String text() {
        return text;
    }

    public Node root() {
        return root;
    }

    /** Whether this is max(z, 0), however it was spelled. */
    public boolean isRelu() {
        return relu;
    }

    /** Whether this is z itself. */
    public boolean isIdentity() {
        return root().equals(new Node.Variable());
    }

    /** g(z), with the same bits as {@link #evaluate} gives. */
    public double value(double z) {
        return root.at(z);
    }

    /** Overwrites {@code value[i]} with g(z[i]) and {@code slope[i]} with g′(z[i]). Either may be z itself. */
    public void evaluate(double[] z, int count, double[] value, double[] slope) {
        if (!relu) {
            Evaluator.evaluate(root, z, count, value, slope);
            return;
        }
        for (int i = 0; i < count; i++) {
            // The sign of an index is a coin toss, so neither line branches on it.
            double positive = Math.max(z[i], 0);
            value[i] = positive;
            slope[i] = (double) (-Double.doubleToRawLongBits(positive) >>> 63);
        }
    }

    private Object readResolve() {
        return parse(text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Expression expression && text.equals(expression.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
