package io.github.indexfit.io.internal.json;

/** JSON that is malformed, or is not of the shape wanted. The message is a phrase that gives the place and cause. */
public final class JsonFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public JsonFault(String phrase) {
        super(phrase);
    }
}
