package io.github.indexfit.internal.data;

import io.github.indexfit.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoublePredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An array of any number of axes, as NumPy has them.
 *
 * @param name how messages name it
 * @param parts the doubles in one entry: 1, or 2 for a real and an imaginary part
 * @param values the entries, last axis fastest
 */
public record NumberArray(String name, int[] shape, int parts, double[] values) {
    /** A copy of nested arrays of doubles, which must not be ragged. */
    public static NumberArray of(String name, Object[] nested) {
        if (nested.length == 0) {
            throw new InvalidInputException(name + " is empty. Give at least one row.");
        }
        List<NumberArray> slices = Arrays.stream(nested)
                .map(slice -> slice instanceof double[] row
                        ? new NumberArray(name, new int[] {row.length}, 1, row)
                        : of(name, (Object[]) Objects.requireNonNull(slice, name)))
                .toList();
        NumberArray first = slices.get(0);
        double[] values = new double[Math.multiplyExact(nested.length, first.size())];
        for (int i = 0; i < nested.length; i++) {
            if (!Arrays.equals(slices.get(i).shape, first.shape)) {
                throw new InvalidInputException(name + " has the shape " + text(slices.get(i).shape) + " at index " + i
                        + ", but " + text(first.shape) + " at index 0. Give all the same shape.");
            }
            System.arraycopy(slices.get(i).values, 0, values, i * first.size(), first.size());
        }
        int[] shape = IntStream.concat(IntStream.of(nested.length), Arrays.stream(first.shape))
                .toArray();
        return new NumberArray(name, shape, 1, values);
    }

    /** The complex array that has this real part. */
    public NumberArray withImaginary(NumberArray imaginary) {
        if (!Arrays.equals(shape, imaginary.shape)) {
            throw new InvalidInputException(name + " has a real part of shape " + text(shape)
                    + ", but an imaginary part of shape " + text(imaginary.shape) + ". Give both the same shape.");
        }
        double[] both = new double[2 * values.length];
        for (int k = 0; k < values.length; k++) {
            both[2 * k] = values[k];
            both[2 * k + 1] = imaginary.values[k];
        }
        return new NumberArray(name, shape, 2, both);
    }

    public int size() {
        return values.length / parts;
    }

    /** A shape or a position as NumPy prints it: (3,) or (3, 4). */
    public static String text(int[] numbers) {
        return Arrays.stream(numbers)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(", ", "(", numbers.length == 1 ? ",)" : ")"));
    }

    /** Refuses the first value that fails the test, with its position. */
    public void requireEach(DoublePredicate test, String remedy) {
        for (int k = 0; k < values.length; k++) {
            if (!test.test(values[k])) {
                int[] position = new int[shape.length];
                for (int axis = shape.length - 1, rest = k / parts; axis >= 0; rest /= shape[axis--]) {
                    position[axis] = rest % shape[axis];
                }
                throw new InvalidInputException(name + ", of shape " + text(shape) + ", has " + values[k] + " at "
                        + Arrays.toString(position) + ". " + remedy);
            }
        }
    }
}
