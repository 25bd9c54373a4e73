package io.github.indexfit.io.internal.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.expression.Expression;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.ScaledLink;
import io.github.indexfit.internal.term.Spline;
import io.github.indexfit.internal.term.SplineBasis;
import io.github.indexfit.io.internal.model.FittedOutputs;
import io.github.indexfit.io.internal.model.FittedWithGaps;
import io.github.indexfit.io.internal.model.RandomModels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(value = OS.MAC, architectures = "x86_64", disabledReason = "ONNX Runtime has no binary for it")
class OnnxExportTest {
    private static final OrtEnvironment RUNTIME = OrtEnvironment.getEnvironment();
    private static final double[] POINTS = {
        -800, -40, -7.5, -2, -1, -0.3, -1e-5, 0, 1e-9, 0.02, 0.5, 1, 2, 3.25, 12, 40, 800, Double.NaN
    };

    @Test
    void everyMixOfTermsFamilyFillsAndOffsetMatches() throws OrtException {
        for (int seed = 0; seed < 80; seed++) {
            Random random = new Random(seed);
            double[][] x = new double[50][];
            Arrays.setAll(x, i -> RandomModels.gaussians(random, 7));
            for (int k = 0; k < 7; k++) {
                x[k][k] = Double.NaN;
                x[10 + k][k] *= 100;
            }
            compare(RandomModels.any(seed), x, RandomModels.gaussians(random, x.length));
        }
    }

    @Test
    void classesAndSeveralResponsesGiveAColumnEach() throws OrtException {
        for (FittedModel model : FittedOutputs.all()) {
            double[][] expected = Bridge.wrap(model).predictOutputs(FittedOutputs.ROWS);
            try (OrtSession session = RUNTIME.createSession(OnnxExport.toBytes(model));
                    OnnxTensor features = OnnxTensor.createTensor(RUNTIME, FittedOutputs.ROWS);
                    OrtSession.Result result = session.run(Map.of("features", features))) {
                double[][] found = (double[][]) result.get(0).getValue();
                for (int i = 0; i < expected.length; i++) {
                    assertThat(found[i]).containsExactly(expected[i], within(1e-8));
                }
            }
        }
    }

    @Test
    void gapIndicatorsMatch() throws OrtException {
        FittedWithGaps fitted = FittedWithGaps.of("single");
        assertThat(fitted.model().inputNames()).endsWith("dose=(missing)", "site=(missing)");
        compare(fitted.model(), fitted.rows(), new double[fitted.rows().length]);
    }

    @Test
    void transformsJointLinksAndMembersMatch() throws OrtException {
        for (String kind : List.of("smooth", "joint", "auto")) {
            FittedWithGaps fitted = FittedWithGaps.of(kind);
            assertThat(fitted.model().predictor().isPlain()).isFalse();
            fitted.rows()[1][0] = 1e9;
            fitted.rows()[2][0] = -1e9;
            compare(fitted.model(), fitted.rows(), new double[fitted.rows().length]);
        }
    }

    @Test
    void everyNamedLinkAndOperatorMatches() throws OrtException {
        List<String> links = new ArrayList<>(Expression.names());
        links.addAll(List.of("-z/(1+z^2)", "abs(z)^1.5", "2^z", "max(z,1)-min(z^3,-z)", "(2+z^2)^-2", "z^40"));
        for (String link : links) {
            compareOnPoints(new ScaledLink(Expression.parse(link), 1, 1, 0));
            compareOnPoints(new ScaledLink(Expression.parse(link), -2.5, 0.7, 0.1));
        }
    }

    @Test
    void aSplineMatchesOnItsKnotsAndBeyond() throws OrtException {
        double[] knots = {-2, -1, 0, 0.5, 2};
        compareOnPoints(new Spline(new SplineBasis(knots), new double[] {3, -1, 4, 1, -5, 9, 2}));
    }

    @Test
    void theFileNamesItsFeatures() throws OrtException {
        try (OrtSession session = RUNTIME.createSession(OnnxExport.toBytes(RandomModels.plain(2, List.of())))) {
            assertThat(session.getMetadata().getCustomMetadata().get("indexfit"))
                    .contains("[\"x1\", \"x2\"]");
            assertThat(session.getInputNames()).containsExactly("features");
            assertThat(session.getOutputNames()).containsExactly("prediction");
        }
    }

    @Test
    void rawColumnsAreEncodedInTheGraph() throws OrtException {
        FittedModel plain = RandomModels.plain(
                3, List.of(IndexTerm.of(new double[] {1, 10, 100}, new ScaledLink(Expression.parse("z"), 1, 1, 0))));
        // Both names are those of other values in the graph.
        Column dose = Column.number("prediction").withGapMarks(List.of("-9.9"));
        Column site = new Column("v0", Column.Kind.CATEGORY, List.of("2", "NA", "süd"));
        Column sold = new Column("sold", Column.Kind.CATEGORY, List.of("no", "yes"));
        FittedModel model = new FittedModel(
                plain.kind(),
                plain.family(),
                new Schema(List.of(dose, site), sold, null, "prediction", null),
                null,
                new Predictor(0.5, plain.predictor().terms()),
                plain.calibration(),
                plain.summary(),
                Map.of());
        try (OrtSession session = RUNTIME.createSession(OnnxExport.toBytes(model, true, true));
                OnnxTensor doses = OnnxTensor.createTensor(RUNTIME, new float[] {1, 2, 3, 4, 5, 6, -9.9f});
                OnnxTensor sites =
                        OnnxTensor.createTensor(RUNTIME, new String[] {"2", "NA", "süd", "2.0", "new", "", "2"});
                OrtSession.Result result = session.run(Map.of("prediction", doses, "v0", sites))) {
            // By hand: 0.5 + dose, as a feature and again as the offset, + 10 for NA + 100 for süd.
            assertThat((float[]) result.get(0).getValue())
                    .containsExactly(2.5f, 14.5f, 106.5f, 8.5f, Float.NaN, Float.NaN, Float.NaN);
            assertThat(session.getMetadata().getCustomMetadata().get("indexfit"))
                    .contains("\"positive\": \"yes\"", "[\"2\", \"NA\", ", "\"output\": \"prediction_\"");
        }
    }

    @Test
    void rawColumnsHaveTheirGapsFilledButNotTheirUnseenLevels() throws OrtException {
        FittedModel model = FittedWithGaps.of("single").model();
        List<Column> columns = model.schema().columns();
        Map<String, OnnxTensor> inputs = new HashMap<>();
        for (Column column : columns) {
            inputs.put(
                    column.name(),
                    column.levels().isEmpty()
                            ? OnnxTensor.createTensor(RUNTIME, new double[] {Double.NaN, 1})
                            : OnnxTensor.createTensor(RUNTIME, new String[] {"NA", "new"}));
        }
        double[] gaps = new double[model.schema().featureNames().size()];
        Arrays.fill(gaps, Double.NaN);
        try (OrtSession session = RUNTIME.createSession(OnnxExport.toBytes(model, true, false));
                OrtSession.Result result = session.run(inputs)) {
            double[] found = (double[]) result.get(0).getValue();
            assertThat(found[0]).isCloseTo(Bridge.wrap(model).predict(new double[][] {gaps})[0], within(1e-9));
            assertThat(found[1]).isNaN();
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private static void compareOnPoints(Curve curve) throws OrtException {
        double[][] x = Arrays.stream(POINTS).mapToObj(z -> new double[] {z}).toArray(double[][]::new);
        compare(RandomModels.plain(1, List.of(IndexTerm.of(new double[] {1}, curve))), x, new double[x.length]);
    }

    private static void compare(FittedModel model, double[][] x, double[] offsets) throws OrtException {
        boolean hasOffset = model.schema().offset() != null;
        double[] expected = Bridge.wrap(model).predict(x, hasOffset ? offsets : new double[x.length]);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            try (OrtSession session = RUNTIME.createSession(OnnxExport.toBytes(model), options);
                    OnnxTensor features = OnnxTensor.createTensor(RUNTIME, x);
                    OnnxTensor offset = OnnxTensor.createTensor(RUNTIME, offsets);
                    OrtSession.Result result = session.run(
                            hasOffset
                                    ? Map.of("features", features, "offset", offset)
                                    : Map.of("features", features))) {
                double[] found = (double[]) result.get(0).getValue();
                assertThat(found).hasSameSizeAs(expected);
                for (int i = 0; i < found.length; i++) {
                    String place = model.predictor() + " at " + Arrays.toString(x[i]);
                    if (Double.isFinite(expected[i])) {
                        double tolerance = 1e-9 * Math.max(1, Math.abs(expected[i]));
                        assertThat(found[i]).as(place).isCloseTo(expected[i], within(tolerance));
                    } else {
                        assertThat(found[i]).as(place).isNotFinite();
                    }
                }
            }
        }
    }
}
