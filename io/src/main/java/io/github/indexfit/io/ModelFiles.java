package io.github.indexfit.io;

import io.github.indexfit.IndexModel;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.io.internal.onnx.OnnxExport;
import io.github.indexfit.io.internal.output.AtomicFile;
import java.nio.file.Path;
import java.util.Set;

/**
 * Saves, loads and exports models. A file appears whole or not at all. A file that cannot be read or written throws
 * {@link InvalidInputException}, whose message names the file, the cause and the remedy.
 */
public final class ModelFiles {
    private ModelFiles() {}

    /**
     * Saves a model as versioned JSON, which every later release reads back to the same predictions.
     *
     * @param model the model
     * @param path the file to create or replace
     */
    public static void write(IndexModel model, Path path) {
        ModelJson.write(Bridge.unwrap(model), path);
    }

    /**
     * Loads a model that {@link #write} or {@code indexfit fit -o} saved.
     *
     * @param path the file
     * @return the model
     * @throws InvalidInputException if the file is cut off, was edited or comes from a newer release
     */
    public static IndexModel read(Path path) {
        return Bridge.wrap(ModelJson.read(path));
    }

    /**
     * Exports a model to ONNX, in double precision. Its input {@code features} is a matrix with a column for each of
     * {@link IndexModel#featureNames}; a model with offsets also takes the vector {@code offset}. Its output is the
     * vector {@code prediction}.
     *
     * @param model the model
     * @param path the file to create or replace
     */
    public static void exportOnnx(IndexModel model, Path path) {
        exportOnnx(model, path, Set.of());
    }

    /**
     * Exports a model to ONNX with other inputs.
     *
     * @param model the model
     * @param path the file to create or replace
     * @param options how the graph takes its rows
     */
    public static void exportOnnx(IndexModel model, Path path, Set<OnnxOption> options) {
        AtomicFile.write(
                path,
                OnnxExport.toBytes(
                        Bridge.unwrap(model),
                        options.contains(OnnxOption.COLUMNS),
                        options.contains(OnnxOption.FLOAT)));
    }
}
