package io.github.indexfit.io.internal.xlsx;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Heap;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Measures a workbook's parts before the library holds any of them in memory. The sizes that it declares may lie. */
final class Archive {
    /** Bytes of heap for each byte of a part that is held as objects, with room for the rows. */
    private static final int HEAP_PER_BYTE = 4;

    private Archive() {}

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

    static void checkMemory(long bytes, String file) {
        if (bytes * HEAP_PER_BYTE > Math.min(Heap.bytes(), (long) HEAP_PER_BYTE * Integer.MAX_VALUE / 2)) {
            throw new InvalidInputException(
                    "Reading " + file + " " + Heap.shortfall(bytes * HEAP_PER_BYTE) + ", or save the sheet as CSV.");
        }
    }
}
