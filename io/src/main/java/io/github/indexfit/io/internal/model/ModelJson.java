package io.github.indexfit.io.internal.model;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.FileErrors;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.io.internal.json.JsonChecksum;
import io.github.indexfit.io.internal.json.JsonFault;
import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.json.JsonObject;
import io.github.indexfit.io.internal.json.JsonTreeReader;
import io.github.indexfit.io.internal.output.AtomicFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The model file: its envelope of format, version and checksum, and its limit. docs/model-file.md describes it. */
public final class ModelJson {
    static final long MOST_BYTES = 512L << 20;

    private static final long SMALL_BYTES = 1 << 20;
    private static final String OTHER_JSON = "it is JSON, but not an indexfit model";
    private static final String FORMAT = "indexfit-model";
    private static final int VERSION = 2;
    /** Stands for the checksum in a file that another program wrote. */
    private static final String UNCHECKED = "none";

    private static final String LIMIT = "the limit of " + (MOST_BYTES >> 20) + " MB for a model file";
    private static final String GIVE_A_MODEL = ". Give a file written by indexfit fit -o, or fit the model again.";

    private ModelJson() {}

    public static String write(FittedModel model) {
        JsonObject root = new JsonObject().put("format", FORMAT).put("formatVersion", VERSION);
        ModelEncoder.encode(model, root);
        String text = root.put("checksum", JsonChecksum.of(root)).text();
        if (text.length() > MOST_BYTES) {
            throw new InvalidInputException("The model takes " + (text.length() >> 20) + " MB, which is over " + LIMIT
                    + ". Fit fewer terms, or prune them with --sparse or --keep.");
        }
        return text;
    }

    /** The file appears whole or not at all. */
    public static void write(FittedModel model, Path path) {
        AtomicFile.write(path, write(model).getBytes(StandardCharsets.UTF_8));
    }

    /** Messages call the text by the name {@code source}. */
    public static FittedModel read(String json, String source) {
        try {
            return read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)), source);
        } catch (IOException e) {
            throw unreadable(source, FileErrors.reason(e));
        }
    }

    public static FittedModel read(Path path) {
        if (Files.isDirectory(path)) {
            throw unreadable(path.toString(), "it is a folder");
        }
        try (InputStream in = Files.newInputStream(path)) {
            if (Files.size(path) > SMALL_BYTES) {
                screen(path);
            }
            return read(in, path.toString());
        } catch (IOException e) {
            throw unreadable(path.toString(), FileErrors.reason(e));
        }
    }

    /** Refuses a large file of some other kind before it can fill the heap. */
    private static void screen(Path path) throws IOException {
        if (Files.size(path) > MOST_BYTES) {
            throw unreadable(path.toString(), "it is over " + LIMIT);
        }
        try (InputStream in = Files.newInputStream(path)) {
            if (!JsonTreeReader.hasMember(in, MOST_BYTES, "format", FORMAT)) {
                throw new JsonFault(OTHER_JSON);
            }
        } catch (JsonFault e) {
            throw unreadable(path.toString(), String.valueOf(e.getMessage()));
        }
    }

    private static FittedModel read(InputStream in, String source) throws IOException {
        try {
            JsonObject root = JsonTreeReader.read(in, MOST_BYTES);
            if (!FORMAT.equals(root.get("format"))) {
                throw new JsonFault(
                        root.get("seconds") == null ? OTHER_JSON : "it is the summary that --json prints, not a model");
            }
            JsonMembers fields = new JsonMembers(root);
            long version = fields.count("formatVersion");
            if (version > VERSION) {
                throw new InvalidInputException("Cannot read the model " + source + ": it has format version " + version
                        + ", and this release reads up to version " + VERSION + ". Upgrade indexfit.");
            }
            fields.require(version >= 1, "formatVersion", "at least 1");
            Object checksum = root.remove("checksum");
            if (!UNCHECKED.equals(checksum) && !JsonChecksum.of(root).equals(checksum)) {
                throw new InvalidInputException("Cannot read the model " + source + ": its values do not match its "
                        + "checksum, so it was edited or damaged. Restore the original, or fit the model again.");
            }
            return ModelDecoder.decode(fields);
        } catch (JsonFault e) {
            throw unreadable(source, String.valueOf(e.getMessage()));
        }
    }

    private static InvalidInputException unreadable(String source, String cause) {
        return new InvalidInputException("Cannot read the model " + source + ": " + cause + GIVE_A_MODEL);
    }
}
