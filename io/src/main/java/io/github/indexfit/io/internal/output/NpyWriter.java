package io.github.indexfit.io.internal.output;

import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.BlockStore;
import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.spec.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;

/** Writes .npy files of doubles, real or complex. */
public final class NpyWriter {
    private static final int ALIGNMENT = 64;
    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};

    private NpyWriter() {}

    private static void writeHeader(int parts, String shape, OutputStream out) throws IOException {
        String header =
                "{'descr': '" + (parts == 1 ? "<f8" : "<c16") + "', 'fortran_order': False, 'shape': " + shape + ", }";
        header += " ".repeat(Math.floorMod(-(MAGIC.length + 2 + header.length() + 1), ALIGNMENT)) + "\n";
        out.write(MAGIC);
        out.write(header.length());
        out.write(header.length() >> Byte.SIZE);
        out.write(header.getBytes(StandardCharsets.US_ASCII));
    }

    public static void write(NumberArray array, OutputStream out) throws IOException {
        writeHeader(array.parts(), NumberArray.text(array.shape()), out);
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (double value : array.values()) {
            out.write(bytes.putDouble(0, value).array());
        }
    }

    /** Writes a table, with the label last. */
    public static void write(BlockStore rows, OutputStream out, Progress progress) throws IOException {
        int d = rows.width();
        writeHeader(1, "(" + rows.rowCount() + ", " + (d + 1) + ")", out);
        for (int b = 0; b < rows.blockCount(); b++) {
            progress.report("writing", (double) b / rows.blockCount());
            Block block = rows.block(b);
            ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * block.rows() * (d + 1));
            DoubleBuffer numbers = bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
            for (int i = 0; i < block.rows(); i++) {
                numbers.put(block.x(), i * d, d).put(block.y()[i]);
            }
            out.write(bytes.array());
        }
    }
}
