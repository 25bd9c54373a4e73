package io.github.indexfit.io.internal.npy;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.FileErrors;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.data.Reads;
import io.github.indexfit.io.internal.cells.Input;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads a whole .npy file of any shape, real or complex. */
public final class NpyArrays {
    private static final int CHUNK = 1 << 16;

    private NpyArrays() {}

    public static NumberArray read(Path path) {
        String name = path.toString();
        try (Input input = Input.of(path, name, false)) {
            if (!input.startsWith(0x93, 'N', 'U', 'M', 'P', 'Y')) {
                throw new InvalidInputException(name + " is not a .npy file. Save the array with numpy.save.");
            }
            return read(input.channel(), name);
        } catch (IOException e) {
            throw new InvalidInputException("Cannot read " + name + ": " + FileErrors.reason(e) + ". Check the path.");
        }
    }

    private static NumberArray read(FileChannel channel, String name) throws IOException {
        NpyHeader header = NpyHeader.read(channel, name);
        header.checkLength(channel.size(), name);
        int parts = header.parts();
        Memory.require(2, (double) header.rows() * header.columns() * parts, name, "Use a smaller array");
        int[] shape = Arrays.stream(header.shape()).mapToInt(size -> (int) size).toArray();
        double[] values = new double[(int) header.rows() * header.columns() * parts];
        ByteBuffer bytes = ByteBuffer.allocate(CHUNK * header.size()).order(header.order());
        for (int from = 0; from < values.length; from += CHUNK) {
            int count = Math.min(CHUNK, values.length - from);
            Reads.readFully(
                    channel, bytes.clear().limit(count * header.size()), header.start() + (long) from * header.size());
            for (int k = from; k < from + count; k++) {
                values[header.byColumn() ? byRow(k / parts, shape) * parts + k % parts : k] =
                        header.number(bytes, k - from);
            }
        }
        return new NumberArray(name, shape, parts, values);
    }

    /** The place in C's order of the entry that has this place in Fortran's. */
    private static int byRow(int place, int[] shape) {
        int rest = place;
        int byRow = 0;
        for (int size : shape) {
            byRow = byRow * size + rest % size;
            rest /= size;
        }
        return byRow;
    }
}
