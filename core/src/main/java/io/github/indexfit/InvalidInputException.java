package io.github.indexfit;

/**
 * Data or an option that cannot be used, or a file that cannot be read or written, as on a full disk. The message names
 * the place, the cause and the remedy.
 */
public final class InvalidInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /**
     * Creates the exception.
     *
     * @param message the place, the cause and the remedy
     */
    public InvalidInputException(String message) {
        super(message);
    }
}
