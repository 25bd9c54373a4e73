package io.github.indexfit.internal.likelihood;

/**
 * The values that a response may take, with the words that refuse another.
 *
 * @param binary whether the response is one of two outcomes, which readers code as 0 and 1
 * @param needed ends the sentence "… but the model needs", and gives the remedy
 * @param cellRefusal the message for a file's cell, with %s for its value
 */
public record ResponseRange(double least, double greatest, boolean binary, String needed, String cellRefusal) {
    static final ResponseRange ANY_NUMBER = new ResponseRange(
            Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false, "a number.", "found %s, but need a number.");

    /** Whether y lies outside the range. A gap does not. */
    public boolean excludes(double y) {
        return y < least || y > greatest || (binary && y > least && y < greatest);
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
