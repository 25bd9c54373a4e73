package io.github.indexfit.io.internal.table;

import static io.github.indexfit.io.internal.table.Reading.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** One planted table, written in a random form, reads back to the bit. */
class ManyFormsTest {
    /** Sorted. Each needs something of the reader. */
    private static final List<String> LEVELS = List.of("Süd", "a \"b\"", "p;q,r|s", "two\nlines");

    @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF)
    void smallTexts(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        roundTrip(random, 8 + random.nextInt(150), 1 + random.nextInt(5));
    }

    /** Many pieces, with quoted line breaks across their ends. */
    @Property(tries = 6, seed = "2", shrinking = ShrinkingMode.OFF)
    void largeTexts(@ForAll long seed) throws IOException {
        roundTrip(new Random(seed), 40_000, 1);
    }

    @Example
    void aPipeTooLargeForMemoryIsReadTwice() {
        String text = "c,y\n" + ("a".repeat(200) + ",1\n").repeat(25_000) + "b,2\n";
        Reading reading = piped(text.getBytes(StandardCharsets.UTF_8), DEFAULTS);
        assertThat(reading.rows()).hasNumberOfRows(25_001);
        assertThat(reading.rows()[25_000]).containsExactly(1, 2);
    }

    @Example
    void gzipIsCheckedAndLimited() throws IOException {
        byte[] whole = gzip("a,y\n1,2\n3,4\n".getBytes(StandardCharsets.UTF_8));
        assertThatThrownBy(() -> Reading.of(Arrays.copyOf(whole, whole.length - 5), DEFAULTS))
                .hasMessageContaining("cut off");
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.write(whole);
        byte[] comment = gzip(("# " + " ".repeat(1 << 20) + "\n").getBytes(StandardCharsets.UTF_8));
        for (int megabyte = 0; megabyte < 70; megabyte++) {
            members.write(comment);
        }
        assertThatThrownBy(() -> Reading.of(members.toByteArray(), DEFAULTS)).hasMessageContaining("500 times");
    }

    private static void roundTrip(Random random, int rows, int numeric) throws IOException {
        String delimiter = pick(random, ",", ";", "\t", "|", "  ");
        boolean comma = random.nextInt(3) == 0;
        boolean quoteAll = random.nextInt(4) == 0;
        boolean labels = random.nextInt(4) == 0;
        String end = pick(random, "\n", "\r\n", "\r");
        StringBuilder text = new StringBuilder(pick(random, "", "", "A title" + end + end, "# comment" + end));
        List<String> names = new ArrayList<>(List.of("größe"));
        for (int k = 0; k <= numeric; k++) {
            names.add("v" + k);
        }
        text.append(labels ? "\"\"" + delimiter : "").append(String.join(delimiter, names));
        long line = text.toString().lines().count();
        double[][] expected = new double[rows][LEVELS.size() + numeric];
        List<Long> lines = new ArrayList<>();
        for (int i = 0; i < rows; i++) {
            boolean blank = random.nextInt(30) == 0;
            text.append(blank ? end + end : end).append(labels ? i + delimiter : "");
            line += blank ? 2 : 1;
            lines.add(line);
            int level = i < LEVELS.size() ? i : random.nextInt(LEVELS.size());
            line += level == 3 ? 1 : 0;
            text.append(quote(LEVELS.get(level).replace("\n", end)));
            if (level > 0) {
                expected[i][level - 1] = 1;
            }
            for (int k = LEVELS.size() - 1; k < expected[i].length; k++) {
                expected[i][k] = random.nextGaussian() * Math.pow(10, random.nextInt(16) - 8);
                String cell = Double.toString(expected[i][k]).replace('.', comma ? ',' : '.');
                text.append(delimiter).append(quoteAll || (comma && delimiter.equals(",")) ? quote(cell) : cell);
            }
        }
        text.append(pick(random, "", end, end + end, end + "(end)" + end));
        String charset = pick(random, "UTF-8", "UTF-8", "windows-1252", "UTF-16LE", "UTF-16BE");
        String mark = charset.startsWith("UTF") && random.nextBoolean() ? "\uFEFF" : "";
        byte[] bytes = (mark + text).getBytes(Charset.forName(charset));
        Reading reading = read(random, bytes);
        assertThat(reading.schema().columns().get(0).name()).isEqualTo("größe");
        assertThat(reading.schema().columns().get(0).levels()).isEqualTo(LEVELS);
        assertThat(Arrays.deepEquals(reading.rows(), expected)).isTrue();
        assertThat(reading.lines()).isEqualTo(lines);
    }

    @Property(tries = 100, seed = "3", shrinking = ShrinkingMode.OFF)
    void arrays(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int rows = random.nextInt(8) == 0 ? 20_000 : 1 + random.nextInt(50);
        int columns = 2 + random.nextInt(12);
        String type = pick(random, "f8", "f8", "f4", "i8", "i4", "i2", "i1", "u4", "u2", "u1");
        boolean byColumn = random.nextBoolean();
        boolean big = random.nextBoolean();
        String header = "{'descr': '" + (big ? ">" : "<") + type + "', 'fortran_order': "
                + (byColumn ? "True" : "False") + ", 'shape': (" + rows + ", " + columns + "), }\n";
        int size = type.charAt(1) - '0';
        ByteBuffer bytes = ByteBuffer.allocate(10 + header.length() + rows * columns * size)
                .order(ByteOrder.LITTLE_ENDIAN);
        bytes.put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1)).putShort((short) header.length());
        bytes.put(header.getBytes(StandardCharsets.ISO_8859_1))
                .order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int gap = type.equals("f8") && rows > 1 && random.nextBoolean() ? random.nextInt(rows) : -1;
        double[][] values = new double[rows][columns];
        for (int at = 0; at < rows * columns; at++) {
            int row = byColumn ? at % rows : at / columns;
            int column = byColumn ? at / rows : at % columns;
            long value = random.nextLong() >> (64 - 8 * Math.min(size, type.startsWith("f") ? 3 : 6));
            values[row][column] = type.startsWith("u") ? value & ((1L << 8 * size) - 1) : value;
            switch (type) {
                case "f8" -> bytes.putDouble(row == gap && column == 0 ? Double.NaN : value);
                case "f4" -> bytes.putFloat(value);
                case "i8" -> bytes.putLong(value);
                case "i4", "u4" -> bytes.putInt((int) value);
                case "i2", "u2" -> bytes.putShort((short) value);
                default -> bytes.put((byte) value);
            }
        }
        List<double[]> expected = new ArrayList<>(Arrays.asList(values));
        if (gap >= 0) {
            expected.remove(gap);
        }
        Reading reading = read(random, bytes.array());
        assertThat(Arrays.deepEquals(reading.rows(), expected.toArray(new double[0][])))
                .isTrue();
        assertThat(reading.lines().get(expected.size() - 1)).isEqualTo(gap == rows - 1 ? rows - 1 : rows);
    }

    private static Reading read(Random random, byte[] plain) throws IOException {
        byte[] bytes = random.nextInt(4) == 0 ? gzip(plain) : plain;
        ReadOptions options = DEFAULTS.withThreads(1 + random.nextInt(4));
        return random.nextInt(4) == 0 ? piped(bytes, options) : Reading.of(bytes, options);
    }

    private static Reading piped(byte[] bytes, ReadOptions options) {
        InputStream original = System.in;
        System.setIn(new ByteArrayInputStream(bytes));
        try {
            return Reading.of(Tables.read("-", options));
        } finally {
            System.setIn(original);
        }
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    private static String quote(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
