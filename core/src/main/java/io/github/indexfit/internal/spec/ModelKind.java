package io.github.indexfit.internal.spec;

/** The three estimators. Their names in lower case are those of the option {@code model}. */
public enum ModelKind {
    SINGLE,
    MULTI,
    NETWORK
}
