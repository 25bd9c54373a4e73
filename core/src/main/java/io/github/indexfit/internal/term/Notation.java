package io.github.indexfit.internal.term;

/** How a summary writes numbers in a formula. */
public interface Notation {

    String number(double value);

    /** The value as a last summand, such as " - 2.5"; empty for 0. */
    String added(double value);
}
