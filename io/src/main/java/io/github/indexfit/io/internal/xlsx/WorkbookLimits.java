package io.github.indexfit.io.internal.xlsx;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.io.internal.cells.Input;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Measures a workbook's parts before the library holds any of them in memory. The sizes that it declares may lie. */
final class WorkbookLimits {
    /** The library copies the file, and a part that it holds as objects takes about as much again. */
    private static final int COPIES = 3;

    private static final int MOST_BYTES = 1 << 30;

    private WorkbookLimits() {}

    /** The library wants the whole file in memory. */
    static byte[] load(Input input) throws IOException {
        InputStream in = input.open();
        byte[] bytes =
                in.readNBytes((int) Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 4));
        long size = bytes.length + in.transferTo(OutputStream.nullOutputStream());
        checkMemory(size, input.name());
        if (size > bytes.length) {
            throw new InvalidInputException(
                    input.name() + " is a workbook of more than 1 GB, which is the limit. Save the sheet as CSV.");
        }
        return bytes;
    }

    static void check(byte[] bytes, String file) throws IOException {
        boolean workbook = false;
        long total = 0;
        long held = 0;
        byte[] buffer = new byte[1 << 16];
        try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                String name = entry.getName();
                workbook |= name.contains("workbook") && name.endsWith(".xml");
                boolean streamed = name.contains("worksheets/");
                if (!streamed && !name.matches("(?i).*(sharedStrings|styles|workbook|Content_Types).*")) {
                    continue;
                }
                try (InputStream in = zip.getInputStream(entry)) {
                    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                        total += count;
                        held += streamed ? 0 : count;
                        Limits.checkExpansion(file, bytes.length, total);
                    }
                }
            }
        }
        if (!workbook) {
            throw new InvalidInputException(file + " is a zip archive, but no xlsx workbook. "
                    + "Unpack it, or if it is an .ods, .xlsb or .npz file, save it as xlsx, CSV or .npy.");
        }
        checkMemory(held, file);
    }

    private static void checkMemory(long bytes, String file) {
        Memory.require(COPIES, (double) bytes / Double.BYTES, "Reading " + file, "Save the sheet as CSV");
    }
}
