import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Writes the coded diffraction of docs/examples.md. Run it as: java examples/MakeDiffraction.java examples */
final class MakeDiffraction {
    private static final int MASKS = 4;
    private static final int SIDE = 48;

    /** The deviation of the noise in each part of a Fourier coefficient, which is 5% of the signal's. */
    private static final double NOISE = 1.05;

    public static void main(String[] args) throws IOException {
        Random random = new Random(1);
        ByteBuffer masks = array("|i1", 1);
        ByteBuffer intensities = array("<f4", 4);
        for (int mask = 0; mask < MASKS; mask++) {
            int[] signs =
                    random.ints(SIDE * SIDE, 0, 2).map(bit -> 2 * bit - 1).toArray();
            for (int k = 0; k < signs.length; k++) {
                masks.put((byte) signs[k]);
                intensities.putFloat((float) intensity(signs, k / SIDE, k % SIDE, random));
            }
        }
        Files.write(Path.of(args[0], "masks.npy"), masks.array());
        Files.write(Path.of(args[0], "intensities.npy"), intensities.array());
    }

    /** The object is a bright ring on a dim ground, and its phase is a chessboard that no camera would see. */
    private static double intensity(int[] signs, int down, int across, Random random) {
        double real = NOISE * random.nextGaussian();
        double imaginary = NOISE * random.nextGaussian();
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                double amplitude = Math.abs(StrictMath.hypot(row - 23.5, column - 23.5) - 14) < 4 ? 0.9 : 0.45;
                double phase = (row / 8 + column / 8) % 2;
                double angle = phase - 2 * Math.PI * (down * row + across * column) / SIDE;
                real += signs[row * SIDE + column] * amplitude * StrictMath.cos(angle);
                imaginary += signs[row * SIDE + column] * amplitude * StrictMath.sin(angle);
            }
        }
        return real * real + imaginary * imaginary;
    }

    /** A .npy file with its header written, and room for an image for each mask. */
    private static ByteBuffer array(String type, int bytes) {
        String fields = "{'descr': '%s', 'fortran_order': False, 'shape': (%s, %s, %s), }";
        String header = "%-117s\n".formatted(fields.formatted(type, MASKS, SIDE, SIDE));
        return ByteBuffer.allocate(128 + MASKS * SIDE * SIDE * bytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
                .putShort((short) header.length())
                .put(header.getBytes(StandardCharsets.US_ASCII));
    }
}
