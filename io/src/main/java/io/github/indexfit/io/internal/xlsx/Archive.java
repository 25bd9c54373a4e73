package io.github.indexfit.io.internal.xlsx;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.io.internal.cells.ForeignFormat;
import io.github.indexfit.io.internal.cells.Input;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;

/** The zip archive of a workbook. Each part is measured before it is parsed, since the size that it declares may lie. */
final class Archive implements Closeable {
    /** A part that is held as strings takes about this many times its size. */
    private static final int COPIES = 2;

    private final String file;
    private final long size;
    private final ZipFile zip;
    private final Map<String, ZipArchiveEntry> entries = new HashMap<>();
    private final Map<String, Long> sizes = new HashMap<>();
    private long expanded;

    Archive(Input input) throws IOException {
        FileChannel channel = input.channel();
        file = input.name();
        size = channel.size();
        try {
            zip = ZipFile.builder().setSeekableByteChannel(channel).get();
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                entries.put(key(entry.getName()), entry);
            }
        } catch (IOException | RuntimeException e) {
            throw damaged(file);
        }
    }

    static InvalidInputException damaged(String file) {
        return new InvalidInputException(file + " is cut off or damaged. Open it in a spreadsheet, and save it again.");
    }

    /** Names of parts ignore case. */
    private static String key(String part) {
        return String.valueOf(FilenameUtils.normalize("/" + part.replaceFirst("^/+", ""), true))
                .toLowerCase(Locale.ROOT);
    }

    boolean has(String part) {
        return entries.containsKey(key(part));
    }

    /** Refuses the other formats that are zip archives. */
    void checkIsWorkbook(String main) {
        if (main.endsWith(".bin")) {
            throw ForeignFormat.XLSB.refusal(file);
        }
        if (!has(main) || !main.contains("workbook") && !main.contains("xl/")) {
            boolean arrays = entries.keySet().stream().anyMatch(name -> name.endsWith(".npy"));
            throw (arrays ? ForeignFormat.NPZ : has("content.xml") ? ForeignFormat.ODS : ForeignFormat.ZIP)
                    .refusal(file);
        }
    }

    /** A part whose content will be kept in memory. */
    XmlPart held(String part) throws IOException, XMLStreamException {
        Memory.require(COPIES, (double) measure(part) / Double.BYTES, "Reading " + file, "Save the sheet as CSV");
        return new XmlPart(open(part));
    }

    XmlPart streamed(String part) throws IOException, XMLStreamException {
        measure(part);
        return new XmlPart(open(part));
    }

    private long measure(String part) throws IOException {
        Long known = sizes.get(key(part));
        if (known != null) {
            return known;
        }
        long before = expanded;
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = open(part)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                expanded += count;
                Limits.checkExpansion(file, size, expanded);
            }
        }
        sizes.put(key(part), expanded - before);
        return expanded - before;
    }

    private InputStream open(String part) throws IOException {
        ZipArchiveEntry entry = entries.get(key(part));
        if (entry == null) {
            throw damaged(file);
        }
        return zip.getInputStream(entry);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
