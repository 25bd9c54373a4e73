package io.github.indexfit.internal.data;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Failures of input and output, in words. */
public final class FileErrors {
    private FileErrors() {}

    /** The cause, without the path, as a phrase that can follow a colon. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        if (reason == null) {
            return "the system gave no reason";
        }
        return reason.contains("No space left") || reason.contains("not enough space") ? "the disk is full" : reason;
    }
}
