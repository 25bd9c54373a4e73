package io.github.indexfit.spark;

import io.github.indexfit.Link;
import io.github.indexfit.Samples;
import io.github.indexfit.SingleIndex;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/** Lists each stage's params with their types and defaults. Run against a release's jar, it prints that release's. */
final class ParamList {
    private ParamList() {}

    public static void main(String[] arguments) {
        lines().forEach(System.out::println);
    }

    static List<String> lines() {
        double[] y = IntStream.range(0, 50).mapToDouble(i -> i).toArray();
        double[][] x = Arrays.stream(y).mapToObj(value -> new double[] {value}).toArray(double[][]::new);
        IndexRegressionModel model = IndexRegressionModel.of(
                SingleIndex.defaults().withLink(Link.of("z")).fit(Samples.of(x, y)));
        return Stream.<Params>of(new IndexRegression(), model)
                .flatMap(stage -> Stream.of(stage.params()).map(param -> line(stage, param)))
                .toList();
    }

    private static <T> String line(Params stage, Param<T> param) {
        String fallback = stage.hasDefault(param)
                ? param.jsonEncode(stage.getDefault(param).get())
                : "none";
        return String.join(
                " ",
                stage.getClass().getSimpleName(),
                param.name(),
                param.getClass().getSimpleName(),
                fallback);
    }
}
