package io.github.indexfit.reference;

import io.github.indexfit.IndexModel;
import io.github.indexfit.Samples;
import io.github.indexfit.Term;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.IntStream;

/** The table and the expected values that the scripts in src/test/r wrote. */
final class Reference {
    private static final List<String[]> TABLE = table("rows.csv");
    static final List<String[]> FAMILIES = table("families.csv");
    private static final Properties EXPECTED = new Properties();

    static {
        try {
            EXPECTED.load(new StringReader(read("expected.properties") + read("families.properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Reference() {}

    static double[] expected(String key) {
        return Arrays.stream(
                        Objects.requireNonNull(EXPECTED.getProperty(key), key).split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** Each value's distance from the expected one, in the standard errors that {@code errorKey} lists. */
    static double[] distances(double[] actual, String key, String errorKey) {
        double[] expected = expected(key);
        double[] errors = expected(errorKey);
        return IntStream.range(0, expected.length)
                .mapToDouble(i -> Math.abs(actual[i] - expected[i]) / errors[i])
                .toArray();
    }

    /** The largest of the values, or NaN if one is. */
    static double largest(double[] values) {
        return Arrays.stream(values).max().orElseThrow();
    }

    /** The intercept, then each feature's slope, of a model whose links are all straight. */
    static double[] coefficients(IndexModel model) {
        double[] coefficients = new double[1 + model.featureNames().size()];
        coefficients[0] = model.intercept();
        for (Term term : model.terms()) {
            coefficients[0] += term.linkAt(0);
            for (int j = 1; j < coefficients.length; j++) {
                coefficients[j] += slope(term) * term.weights()[j - 1];
            }
        }
        return coefficients;
    }

    static double slope(Term straight) {
        return straight.linkAt(1) - straight.linkAt(0);
    }

    static double[] column(String name) {
        return Arrays.stream(rows(List.of(name))).mapToDouble(row -> row[0]).toArray();
    }

    static double[][] rows(List<String> names) {
        return rows(TABLE, names);
    }

    private static List<String[]> table(String name) {
        return read(name).lines().map(line -> line.split(",")).toList();
    }

    static double[][] rows(List<String[]> table, List<String> names) {
        List<String> header = List.of(table.get(0));
        return table.stream()
                .skip(1)
                .map(cells -> names.stream()
                        .mapToDouble(name -> Double.parseDouble(cells[header.indexOf(name)]))
                        .toArray())
                .toArray(double[][]::new);
    }

    static Samples samples(List<String> features, String target) {
        return Samples.of(rows(features), column(target)).withFeatureNames(features);
    }

    private static String read(String name) {
        try {
            return Files.readString(Path.of("src/test/resources/reference", name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
