package io.github.indexfit.internal.spec;

/** The three estimators. Their names in lower case are those of the option {@code model}. */
public enum ModelKind {
    SINGLE("a single index"),
    MULTI("several indices"),
    NETWORK("a network");

    private final String phrase;

    ModelKind(String phrase) {
        this.phrase = phrase;
    }

    /** What messages call it, as in "applies only to a network". */
    String phrase() {
        return phrase;
    }
}
