package io.github.indexfit.internal.likelihood;

import java.util.Optional;

/**
 * The values that a response may take, with the words that refuse another.
 *
 * @param classes the number of outcomes, which readers code as 0, 1, …; 0 for a number
 * @param needed ends the sentence "… but the model needs", and gives the remedy
 * @param cellRefusal the message for a file's cell, with %s for its value
 */
public record ResponseRange(double least, double greatest, int classes, String needed, String cellRefusal) {
    static final ResponseRange ANY_NUMBER = new ResponseRange(
            Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, "a number.", "found %s, but need a number.");

    /** For counts or amounts, under the family of this name. */
    static ResponseRange nonNegative(String noun, String family) {
        return new ResponseRange(
                0,
                Double.POSITIVE_INFINITY,
                0,
                (noun.startsWith("a") ? "an " : "a ") + noun + ". Correct it, or remove the row.",
                "the " + noun + " is %s, but --family " + family
                        + " takes none below 0. Correct it, leave it empty, or choose another family.");
    }

    /** The {@link Likelihood#refusal} that goes with such a range. */
    static Optional<String> nonNegativeRefusal(String noun, String family, double least, double greatest) {
        if (least < 0) {
            return Optional.of("holds the negative " + noun + " " + least + ", which --family " + family
                    + " cannot fit. Correct it, or use --family gaussian.");
        }
        return greatest == 0
                ? Optional.of("is 0 in every row, so there is no rate to fit. Add rows with " + noun + "s.")
                : Optional.empty();
    }

    /** Whether y lies outside the range. A gap does not. */
    public boolean excludes(double y) {
        return y < least || y > greatest || (classes > 0 && y > Math.floor(y));
    }

    /** Whether the response is one of two outcomes. */
    public boolean binary() {
        return classes == 2;
    }

    public boolean bounded() {
        return least > Double.NEGATIVE_INFINITY || greatest < Double.POSITIVE_INFINITY;
    }

    /** The nearest number between the ends of the range. */
    public double clamp(double value) {
        return Math.max(least, Math.min(greatest, value));
    }

    /** The message for a cell that holds this excluded value. */
    public String refusal(String value) {
        return cellRefusal.replace("%s", value);
    }
}
