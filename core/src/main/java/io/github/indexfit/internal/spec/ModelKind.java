package io.github.indexfit.internal.spec;

/** The estimators. Their names in lower case are those of the option {@code model}. */
public enum ModelKind {
    SINGLE("a single index"),
    MULTI("several indices"),
    NETWORK("a network"),
    AUTO("--model auto");

    private final String phrase;

    ModelKind(String phrase) {
        this.phrase = phrase;
    }

    /** Whether its own terms are at most one index, after any linear part. */
    public boolean hasOneIndex() {
        return this == SINGLE || this == AUTO;
    }

    /** What messages call it, as in "applies only to a network". */
    String phrase() {
        return phrase;
    }
}
