package io.github.indexfit.io.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.indexfit.InvalidInputException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Any bytes give finite rows or our own error. A longer run: -Dfuzz.tries=100000 -Dfuzz.seed=7. */
class InputFuzzTest {
    private static final int TRIES = Integer.getInteger("fuzz.tries", 1000);
    private static final List<String> TOKENS = List.of(
            ",",
            ",",
            ";",
            "\t",
            " ",
            "|",
            "\n",
            "\n",
            "\n",
            "\r",
            "\r\n",
            "\"",
            "\"\"",
            "\\",
            "#",
            "# ",
            "0",
            "1",
            "2",
            "1.5",
            "1,234",
            "-",
            ".",
            "e",
            "1e400",
            "NA",
            "a",
            "y",
            "id",
            "Total",
            "true",
            "(",
            ")",
            "%",
            "$",
            "\0",
            "é",
            "sep=",
            "2024-01-01",
            "123456789012345678901");

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));
    private int read;
    private int refused;

    @Test
    void jumbledText() {
        for (int attempt = 0; attempt < 3 * TRIES; attempt++) {
            StringBuilder text = new StringBuilder(random.nextBoolean() ? "" : "a,c,y\n1,u,2.5\n3,v,4\n5,u,7\n");
            for (int count = random.nextInt(text.length() == 0 ? 40 : 5); count > 0; count--) {
                text.insert(random.nextInt(text.length() + 1), TOKENS.get(random.nextInt(TOKENS.size())));
            }
            check(text.toString().getBytes(StandardCharsets.UTF_8), options());
        }
        assertThat(Math.min(read, refused)).isGreaterThan(TRIES / 10);
    }

    @Test
    void damagedBinaryFiles() {
        List<String> names = List.of(
                "numpy-f8.npy",
                "numpy-f2-fortran.npy",
                "plain-none.parquet",
                "plain-pages.parquet",
                "plain-zstd.parquet",
                "kinds.parquet",
                "book.xlsx");
        for (int attempt = 0; attempt < TRIES; attempt++) {
            String name = names.get(attempt % names.size());
            byte[] bytes = Reading.fixture(name);
            for (int count = 1 + random.nextInt(3); count > 0; count--) {
                bytes[random.nextInt(bytes.length)] =
                        (byte) (random.nextBoolean() ? random.nextInt() : '0' + random.nextInt(10));
            }
            List<String> ignored = name.startsWith("kinds") ? List.of("ragged", "nested") : List.of();
            check(
                    random.nextInt(10) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes,
                    Reading.DEFAULTS.withIgnore(ignored));
        }
        assertThat(Math.min(read, refused)).isGreaterThan(TRIES / 20);
    }

    private ReadOptions options() {
        return switch (random.nextInt(12)) {
            case 0 -> Reading.with(ReadOption.HEADER, random.nextBoolean());
            case 1 -> Reading.with(ReadOption.SKIP, random.nextInt(4));
            case 2 -> Reading.with(ReadOption.DELIMITER, "space");
            case 3 -> Reading.with(ReadOption.DECIMAL, "comma");
            case 4 -> Reading.with(ReadOption.HEADER, "yes").with(ReadOption.SKIP, 1);
            default -> Reading.DEFAULTS;
        };
    }

    private void check(byte[] bytes, ReadOptions options) {
        try {
            Reading reading = Reading.of(bytes, options);
            assertThat(reading.rows()).isNotEmpty();
            boolean imputed = reading.notes().contains("are imputed");
            assertThat(Arrays.stream(reading.rows())
                            .flatMapToDouble(Arrays::stream)
                            .allMatch(value -> Double.isFinite(value) || (imputed && Double.isNaN(value))))
                    .isTrue();
            read++;
        } catch (InvalidInputException e) {
            assertThat(e).hasMessageContaining(".dat");
            refused++;
        } catch (RuntimeException e) {
            throw new AssertionError(
                    options.values() + " " + Arrays.toString(Arrays.copyOf(bytes, Math.min(200, bytes.length))), e);
        }
    }
}
