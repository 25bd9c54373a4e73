package io.github.indexfit;

import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.hermite.LinkAnalysis;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import org.jspecify.annotations.Nullable;

/**
 * Says what is known about the function g in g(w·x). A given link is fitted as a·g(w·x + c) + b, so its scale and shift
 * need not be known. Immutable.
 */
public final class Link {
    private final String text;

    private Link(String text) {
        this.text = text;
    }

    /** {@return a link learned as a cubic spline, which continues as a straight line outside the data's range} */
    public static Link learned() {
        return new Link("learn");
    }

    /** {@return a learned link that never turns back, inside the data's range or outside it} */
    public static Link monotone() {
        return new Link("monotone");
    }

    /** {@return for {@link MultiIndex}, one learned function of all the indices together} */
    public static Link joint() {
        return new Link("joint");
    }

    /**
     * Reads a link as the command line's {@code --link} does.
     *
     * @param text a name such as {@code relu}, {@code abs}, {@code square}, {@code sigmoid}, {@code softplus},
     *     {@code tanh} or {@code he3}, or an expression in z such as {@code z^3-3*z}
     * @return the link
     * @throws InvalidInputException with the position of the fault
     */
    public static Link of(String text) {
        return new Link(FitOptions.defaults().with(Option.LINK, text).text(Option.LINK));
    }

    /**
     * Analyses a given link.
     *
     * @return its Hermite coefficients, its information exponent and the rows that it needs
     * @throws InvalidInputException if the link is learned, is constant, or has no variance under N(0, 1)
     */
    public HermiteExpansion expansion() {
        Expression given = FitOptions.defaults().with(Option.LINK, text).link();
        if (given == null) {
            throw new InvalidInputException("The link \"" + text
                    + "\" is learned, so it has no expansion. Use Link.of with a name or a formula.");
        }
        return new HermiteExpansion(LinkAnalysis.of(given));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Link link && text.equals(link.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** {@return the text that {@link #of} reads back as this link} */
    @Override
    public String toString() {
        return text;
    }
}
