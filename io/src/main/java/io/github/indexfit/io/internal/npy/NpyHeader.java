package io.github.indexfit.io.internal.npy;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Reads;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;

/**
 * What the dictionary at the start of a .npy file says. It is only searched, never evaluated.
 *
 * @param kind f for floats, i and u for signed and unsigned integers, b for booleans
 * @param size the bytes in one number
 * @param start where the numbers begin
 */
record NpyHeader(char kind, int size, ByteOrder order, boolean byColumn, long rows, int columns, long start) {
    private static final int PRELUDE = 12;
    private static final int LONGEST = 1 << 16;
    private static final String TYPES = " f8 f4 f2 i8 i4 i2 i1 u8 u4 u2 u1 b1 ";

    static NpyHeader read(FileChannel channel, String file) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(channel.size(), LONGEST));
        Reads.readFully(channel, bytes.order(ByteOrder.LITTLE_ENDIAN), 0);
        int version = bytes.limit() < PRELUDE ? 0 : bytes.get(6);
        if (version < 1 || version > 3) {
            throw damaged(file);
        }
        int from = version == 1 ? PRELUDE - 2 : PRELUDE;
        int length = version == 1 ? bytes.getChar(8) : bytes.getInt(8);
        if (length < 0 || length > bytes.limit() - from) {
            throw damaged(file);
        }
        String text = new String(bytes.array(), from, length, StandardCharsets.ISO_8859_1)
                .replace('"', '\'')
                .replace(" ", "");
        String type = type(text, file);
        long[] shape = shape(between(text, "'shape':(", ")", file), file);
        Limits.checkColumns(file, shape[1]);
        boolean byColumn = text.contains("'fortran_order':True");
        if (!byColumn && !text.contains("'fortran_order':False")) {
            throw damaged(file);
        }
        ByteOrder order = type.charAt(0) == '>' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        NpyHeader header = new NpyHeader(
                type.charAt(1), type.charAt(2) - '0', order, byColumn, shape[0], (int) shape[1], from + length);
        header.checkLength(channel.size(), file);
        return header;
    }

    private void checkLength(long fileSize, String file) {
        long rowBytes = (long) columns * size;
        long present = (fileSize - start) / rowBytes;
        if (present < rows) {
            throw new InvalidInputException(file + " is cut off: it should hold " + CellWords.count(rows, "row")
                    + ", but has bytes for " + present + ". Copy or save it again.");
        }
        if (fileSize - start > rows * rowBytes) {
            throw new InvalidInputException(file + " goes on after its array of " + CellWords.count(rows, "row")
                    + ". Join the arrays with numpy.concatenate, and save them once.");
        }
    }

    private static String type(String text, String file) {
        String type = text.contains("'descr':[") ? "a record" : between(text, "'descr':'", "'", file);
        if (type.length() != 3
                || "<>|=".indexOf(type.charAt(0)) < 0
                || !TYPES.contains(" " + type.substring(1) + " ")) {
            throw new InvalidInputException(file + " holds the NumPy type " + CellWords.quote(type)
                    + ", not plain floats, integers or booleans. Save it with astype(float), or as CSV.");
        }
        return type;
    }

    /** Rows and columns. A vector is one column. */
    private static long[] shape(String text, String file) {
        String[] sizes = (text.endsWith(",") ? text.substring(0, text.length() - 1) : text).split(",", -1);
        if (text.isEmpty() || sizes.length > 2) {
            throw new InvalidInputException(file + " has the shape " + CellWords.quote("(" + text + ")")
                    + ", but a table has two dimensions. Reshape it to a row for each sample.");
        }
        long[] shape = {0, 1};
        try {
            for (int k = 0; k < sizes.length; k++) {
                shape[k] = Long.parseLong(sizes[k].replace("L", ""));
            }
        } catch (NumberFormatException e) {
            throw damaged(file);
        }
        if (shape[0] < 0 || shape[1] < 1) {
            throw new InvalidInputException(file + " has no columns. Save an array with a row for each sample.");
        }
        return shape;
    }

    private static String between(String text, String before, String after, String file) {
        int from = text.indexOf(before);
        int to = from < 0 ? -1 : text.indexOf(after, from + before.length());
        if (to < 0) {
            throw damaged(file);
        }
        return text.substring(from + before.length(), to);
    }

    private static InvalidInputException damaged(String file) {
        return new InvalidInputException(file + " begins like a .npy file, but its header is damaged. Save it again.");
    }
}
