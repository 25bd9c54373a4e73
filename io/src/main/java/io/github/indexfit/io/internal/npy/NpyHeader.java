package io.github.indexfit.io.internal.npy;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Reads;
import io.github.indexfit.io.internal.cells.BinaryNumbers;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * What the dictionary at the start of a .npy file says. It is only searched, never evaluated.
 *
 * @param kind f for floats, c for pairs of floats, i and u for signed and unsigned integers, b for booleans
 * @param size the bytes in one number, or in one part of a complex number
 * @param start where the numbers begin
 */
record NpyHeader(char kind, int size, ByteOrder order, boolean byColumn, long[] shape, long start) {
    private static final int PRELUDE = 12;
    private static final int LONGEST = 1 << 16;
    private static final String TYPES = " c16 c8 f8 f4 f2 i8 i4 i2 i1 u8 u4 u2 u1 b1 ";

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

        boolean byColumn = text.contains("'fortran_order':True");
        if (!byColumn && !text.contains("'fortran_order':False")) {
            throw damaged(file);
        }
        ByteOrder order = type.charAt(0) == '>' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        int size = Integer.parseInt(type.substring(2)) / (type.charAt(1) == 'c' ? 2 : 1);
        return new NpyHeader(type.charAt(1), size, order, byColumn, shape, from + length);
    }

    /** The header of a file that holds a whole table of real numbers. A vector is one column. */
    static NpyHeader ofTable(FileChannel channel, String file) throws IOException {
        NpyHeader header = read(channel, file);
        if (header.parts() > 1) {
            throw new InvalidInputException(file + " holds complex numbers, but a table is real. To recover x from"
                    + " |A x|, run indexfit phase OPERATOR.npy MAGNITUDES.npy -o SIGNAL.npy. For any other model,"
                    + " save the real and imaginary parts as columns of their own.");
        }
        if (header.shape.length < 1 || header.shape.length > 2) {
            String sizes = Arrays.stream(header.shape).mapToObj(Long::toString).collect(Collectors.joining(","));
            throw new InvalidInputException(file + " has the shape " + CellWords.quote("(" + sizes + ")")
                    + ", but a table has two dimensions. Reshape it to a row for each sample.");
        }
        if (header.shape.length == 2) {
            Limits.checkColumns(file, header.shape[1]);
        }
        if (header.columns() == 0) {
            throw new InvalidInputException(file + " has no columns. Save an array with a row for each sample.");
        }
        header.checkLength(channel.size(), file);
        return header;
    }

    int parts() {
        return kind == 'c' ? 2 : 1;
    }

    /** The size of the first axis. */
    long rows() {
        return shape.length == 0 ? 1 : shape[0];
    }

    /** The entries in one row, or the largest int if there are more. */
    int columns() {
        return (int) Arrays.stream(shape).skip(1).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    /** The number at this index of a buffer that has the file's byte order. */
    double number(ByteBuffer bytes, int index) {
        if (kind == 'f' || kind == 'c') {
            return switch (size) {
                case 8 -> bytes.getDouble(8 * index);
                case 4 -> bytes.getFloat(4 * index);
                default -> BinaryNumbers.fromHalf(bytes.getShort(2 * index));
            };
        }
        long value = integer(bytes, index);
        return value < 0 && kind == 'u' ? BinaryNumbers.fromUnsigned(value) : (double) value;
    }

    long integer(ByteBuffer bytes, int index) {
        boolean signed = kind == 'i';
        return switch (size) {
            case 8 -> bytes.getLong(8 * index);
            case 4 -> signed ? bytes.getInt(4 * index) : Integer.toUnsignedLong(bytes.getInt(4 * index));
            case 2 -> signed ? bytes.getShort(2 * index) : bytes.getChar(2 * index);
            default -> signed ? bytes.get(index) : Byte.toUnsignedInt(bytes.get(index));
        };
    }

    void checkLength(long fileSize, String file) {
        long rows = rows();
        long rowBytes = (long) columns() * size * parts();
        long present = rowBytes == 0 ? rows : (fileSize - start) / rowBytes;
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
        if (type.length() < 3 || "<>|=".indexOf(type.charAt(0)) < 0 || !TYPES.contains(" " + type.substring(1) + " ")) {
            throw new InvalidInputException(file + " holds the NumPy type " + CellWords.quote(type)
                    + ", not plain floats, integers or booleans. Save it with astype(float), or as CSV.");
        }
        return type;
    }

    private static long[] shape(String text, String file) {
        try {
            long[] shape = Arrays.stream(text.split(",", -1))
                    .filter(size -> !size.isEmpty())
                    .mapToLong(size -> Long.parseLong(size.replace("L", "")))
                    .toArray();
            if (Arrays.stream(shape).allMatch(size -> size >= 0)) {
                return shape;
            }
            throw damaged(file);
        } catch (NumberFormatException e) {
            throw damaged(file);
        }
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
