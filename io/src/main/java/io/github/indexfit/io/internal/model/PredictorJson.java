package io.github.indexfit.io.internal.model;

import io.github.indexfit.internal.linalg.Dense;
import io.github.indexfit.internal.model.TermSummary;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.Curves;
import io.github.indexfit.internal.term.IndexTerm;
import io.github.indexfit.internal.term.Predictor;
import io.github.indexfit.internal.term.Transform;
import io.github.indexfit.io.internal.json.JsonMembers;
import io.github.indexfit.io.internal.json.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A predictor in a model file. What is known about the model's own terms is kept with them. */
final class PredictorJson {
    private PredictorJson() {}

    /** Needs a summary for each index, or none at all. The width is that of a row with its gap indicators. */
    static void write(Predictor predictor, List<TermSummary> summaries, int width, JsonObject parent) {
        Iterator<TermSummary> known = summaries.iterator();
        List<JsonObject> terms = new ArrayList<>();
        for (IndexTerm term : predictor.terms()) {
            JsonObject json = new JsonObject()
                    .putPresent("support", term.support().length == width ? null : term.support())
                    .put("weights", finite(term.weights()))
                    .put("link", curve(term.curve()))
                    .putPresent("loadings", term.loadings().length == 0 ? null : finite(term.loadings()));
            if (known.hasNext() && term.curve().indices() > 1) {
                json.put(
                        "indices",
                        Stream.generate(() -> summary(known.next(), new JsonObject()))
                                .limit(term.curve().indices())
                                .toList());
            } else if (known.hasNext()) {
                summary(known.next(), json);
            }
            terms.add(json);
        }
        List<JsonObject> transforms = predictor.transforms().stream()
                .map(transform ->
                        new JsonObject().put("feature", transform.feature()).put("curve", curve(transform.curve())))
                .toList();
        List<JsonObject> members = new ArrayList<>();
        for (Predictor member : predictor.members()) {
            members.add(new JsonObject());
            write(member, List.of(), width, members.get(members.size() - 1));
        }
        if (predictor.predictors() == 1) {
            parent.put("intercept", finite(predictor.intercept()));
        } else {
            parent.put("intercepts", finite(predictor.intercepts()));
        }
        parent.putPresent("transforms", transforms.isEmpty() ? null : transforms)
                .put("terms", terms)
                .putPresent("members", members.isEmpty() ? null : members);
    }

    static Predictor read(JsonMembers parent, int width) {
        double[] intercepts =
                parent.has("intercepts") ? parent.numbers("intercepts") : new double[] {parent.number("intercept")};
        parent.require(intercepts.length > 0, "intercepts", "one or more numbers");
        List<IndexTerm> terms = new ArrayList<>();
        for (JsonMembers term : parent.objects("terms")) {
            int[] support = term.has("support") ? ModelDecoder.positions(term, "support", width) : Dense.range(width);
            Curve curve = Curves.read(new JsonCurveFields(term.object("link")));
            IndexTerm read = new IndexTerm(support, term.numbers("weights", curve.indices() * support.length), curve);
            terms.add(intercepts.length == 1 ? read : read.withLoadings(term.numbers("loadings", intercepts.length)));
        }
        List<Transform> transforms = new ArrayList<>();
        for (JsonMembers transform : parent.has("transforms") ? parent.objects("transforms") : List.<JsonMembers>of()) {
            int feature = transform.smallCount("feature");
            transform.require(
                    feature < width
                            && (transforms.isEmpty()
                                    || feature
                                            > transforms
                                                    .get(transforms.size() - 1)
                                                    .feature()),
                    "feature",
                    "a whole number below " + width + ", and above the one before");
            transforms.add(Transform.read(feature, new JsonCurveFields(transform.object("curve"))));
        }
        List<Predictor> members = parent.has("members")
                ? parent.objects("members").stream()
                        .map(member -> read(member, width))
                        .toList()
                : List.of();
        return new Predictor(intercepts, List.copyOf(terms))
                .withTransforms(transforms)
                .withMembers(members);
    }

    /** One for each index of the predictor that was read from the same object. */
    static List<TermSummary> summaries(JsonMembers parent, Predictor predictor, int features) {
        List<TermSummary> summaries = new ArrayList<>();
        Iterator<IndexTerm> terms = predictor.terms().iterator();
        for (JsonMembers json : parent.objects("terms")) {
            IndexTerm term = terms.next();
            List<JsonMembers> indices = term.curve().indices() == 1 ? List.of(json) : json.objects("indices");
            json.require(indices.size() == term.curve().indices(), "indices", "one entry for each index of the link");
            indices.forEach(index -> summaries.add(summary(index, term.support().length)
                    .withFilter(index.has("grid") ? filter(index.object("grid"), features) : null)));
        }
        return List.copyOf(summaries);
    }

    private static JsonObject summary(TermSummary known, JsonObject json) {
        TermSummary.Standardized standardized = known.standardized();
        return json.putPresent("standardErrors", known.standardErrors())
                .put("share", known.share())
                .put("lowestIndex", known.lowest())
                .put("highestIndex", known.highest())
                .putPresent("band", known.band())
                .putPresent("grid", filter(known.filter()))
                .putPresent(
                        "standardized",
                        standardized == null
                                ? null
                                : new JsonObject()
                                        .put("weights", standardized.weights())
                                        .putPresent("standardErrors", standardized.standardErrors()));
    }

    private static TermSummary summary(JsonMembers index, int count) {
        JsonMembers standardized = index.has("standardized") ? index.object("standardized") : null;
        return new TermSummary(
                errors(index, count),
                index.figure("share"),
                index.figure("lowestIndex"),
                index.figure("highestIndex"),
                index.has("band") ? index.figures("band") : null,
                standardized == null
                        ? null
                        : new TermSummary.Standardized(
                                standardized.figures("weights", count), errors(standardized, count)));
    }

    private static @Nullable JsonObject filter(TermSummary.@Nullable Filter filter) {
        return filter == null
                ? null
                : new JsonObject()
                        .put("shape", filter.shape())
                        .put("features", filter.features())
                        .put("lengthScales", filter.lengthScales());
    }

    private static TermSummary.Filter filter(JsonMembers grid, int width) {
        int[] features = ModelDecoder.positions(grid, "features", width);
        double[] shape = grid.numbers("shape");
        grid.require(
                shape.length > 0
                        && Arrays.stream(shape).allMatch(size -> size >= 2 && size == Math.rint(size))
                        && Arrays.stream(shape).reduce(1, (a, b) -> a * b) == features.length,
                "shape",
                "whole numbers from 2, whose product is the number of features");
        return new TermSummary.Filter(
                Arrays.stream(shape).mapToInt(size -> (int) size).toArray(),
                features,
                grid.numbers("lengthScales", shape.length));
    }

    private static double @Nullable [] errors(JsonMembers parent, int count) {
        return parent.has("standardErrors") ? parent.figures("standardErrors", count) : null;
    }

    private static JsonObject curve(Curve curve) {
        JsonObject link = new JsonObject();
        for (Map.Entry<String, Object> field : curve.fields()) {
            Object value = field.getValue();
            if (value instanceof Double number) {
                link.put(field.getKey(), finite(number));
            } else {
                link.put(field.getKey(), value instanceof double[] numbers ? finite(numbers) : value);
            }
        }
        return link;
    }

    private static double[] finite(double[] parameters) {
        for (double parameter : parameters) {
            finite(parameter);
        }
        return parameters;
    }

    private static double finite(double parameter) {
        if (!Double.isFinite(parameter)) {
            throw new IllegalStateException("A parameter of the model is " + parameter + ", so it was not saved.");
        }
        return parameter;
    }
}
