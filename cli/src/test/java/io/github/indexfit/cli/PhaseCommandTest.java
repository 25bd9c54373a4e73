package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.internal.data.NumberArray;
import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.npy.NpyArrays;
import io.github.indexfit.io.internal.output.AtomicFile;
import io.github.indexfit.io.internal.output.NpyWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PhaseCommandTest {
    @TempDir
    Path folder;

    private Path saved(String name, int parts, double[] values, int... shape) {
        Path path = folder.resolve(name);
        AtomicFile.write(path, out -> NpyWriter.write(new NumberArray(name, shape, parts, values), out));
        return path;
    }

    @Test
    void intensitiesOfTwoComplexSignalsGiveTwoColumns() {
        double[] matrix = Dense.gaussian(2 * 20 * 3, new SplittableRandom(0));
        // The signals are (0, 2, i) and (3, 0, 0).
        double[] intensities = new double[40];
        for (int i = 0; i < 20; i++) {
            double[] row = Arrays.copyOfRange(matrix, 6 * i, 6 * i + 6);
            intensities[2 * i] = Math.pow(2 * row[2] - row[5], 2) + Math.pow(2 * row[3] + row[4], 2);
            intensities[2 * i + 1] = 9 * (row[0] * row[0] + row[1] * row[1]);
        }
        Path operator = saved("a.npy", 2, matrix, 20, 3);
        Path magnitudes = saved("y.npy", 1, intensities, 20, 2);
        Path output = folder.resolve("x.npy");
        JsonMembers json = Run.ok("phase", operator, magnitudes, "-o", output, "--squared", "--json")
                .json();
        assertThat(json.objects("signals")).hasSize(2).allMatch(signal -> signal.number("residual") < 2e-5);
        NumberArray signals = NpyArrays.read(output);
        assertThat(signals.shape()).containsExactly(3, 2);
        assertThat(signals.values()).containsExactly(new double[] {0, 0, 3, 0, 2, 0, 0, 0, 0, 1, 0, 0}, within(1e-4));
        assertThat(Run.ok("phase", operator, magnitudes, "-o", output).out()).contains("Recovered 0 of 2", "--squared");
        assertThat(Run.refused("fit", operator)).contains("complex", "indexfit phase");
    }

    @Test
    void badShapesAreRefusedWithBothSizes() {
        Path matrix = saved("a.npy", 1, Dense.filled(12, 1), 4, 3);
        Path masks = saved("m.npy", 1, Dense.filled(12, 1), 2, 2, 3);
        Path three = saved("y.npy", 1, new double[3], 3);
        Path output = folder.resolve("x.npy");
        assertThat(Run.refused("phase", matrix, three, "-o", output)).contains("(3,)", "(4, 3)", "(4, m)");
        assertThat(Run.refused("phase", masks, three, "-o", output)).contains("(2, 2, 3)", "--masks");
        assertThat(Run.refused("phase", masks, matrix, "-o", output, "--masks")).contains("(2, 2, 3)", "(4, 3)");
        assertThat(Run.refused("phase", matrix, saved("n.npy", 1, new double[] {1, 1, -1, 1}, 4), "-o", output))
                .contains("-1.0 at [2]", "(4,)", "(4, 3)");
        assertThat(Run.refused("phase", matrix, saved("c.npy", 2, new double[8], 4), "-o", output))
                .contains("complex");
        assertThat(Run.refused("phase", matrix, "../examples/phase.csv", "-o", output))
                .contains("numpy.save");
        assertThat(output).doesNotExist();
    }

    /** Big-endian complex64 in Fortran's order, where entry (i, j, k) is 4i + 2j + k − i·√−1. */
    @Test
    void anArrayIsReadInAnyOrder() throws IOException {
        String header = "{'descr': '>c8', 'fortran_order': True, 'shape': (3, 2, 2), }\n";
        ByteBuffer bytes = ByteBuffer.allocate(10 + header.length() + 96);
        bytes.put(("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header).getBytes(StandardCharsets.ISO_8859_1));
        for (int at = 0; at < 12; at++) {
            int value = 4 * (at % 3) + 2 * (at / 3 % 2) + at / 6;
            bytes.putFloat(value).putFloat(-(at % 3));
        }
        double[] values = NpyArrays.read(Files.write(folder.resolve("f.npy"), bytes.array()))
                .values();
        for (int k = 0; k < 12; k++) {
            assertThat(List.of((int) values[2 * k], (int) values[2 * k + 1])).containsExactly(k, -(k / 4));
        }
    }
}
