package io.github.indexfit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.io.internal.json.JsonMembers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each family through the commands, on simulated tables whose planted model is the yardstick. */
class FamilyCommandsTest {
    @TempDir
    Path folder;

    private static Object[] with(String flags, Object... leading) {
        return Stream.concat(
                        Arrays.stream(leading), Arrays.stream(flags.split(" ")).filter(flag -> !flag.isEmpty()))
                .toArray();
    }

    private double deviance(Path model, Path data) {
        return Run.ok("evaluate", model, data, "--json").json().number("deviance");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --family gamma                   | --family gamma                       | --model multi
        --family tweedie --power 1.3     | --family tweedie --power 1.3         | --model network
        --family negbin                  | --family negbin                      | --sparse
        --family quantile --quantile 0.8 | --family quantile --quantile 0.8     | --model network
        --family binomial --trials 12    | --family binomial --trials trials    | --transform learn
        --family multinomial             | --family multinomial                 | --linear x5
        --family multinomial --outputs 4 | --family multinomial                 | --model network
        --outputs 3                      | --target y1,y2,y3                    | --model multi --sparse
        --outputs 2                      | --target y1,y2                       | --smooth x5 --transform learn
        """)
    void aFitPredictsNewRowsNearlyAsWellAsTheTruth(String simulated, String response, String options)
            throws IOException {
        Path all = folder.resolve("all.csv");
        Run.ok(with(
                simulated,
                "simulate",
                "-o",
                all,
                "--rows",
                3000,
                "--features",
                5,
                "--inputs",
                3,
                "--link",
                "2*abs(z)-1.5",
                "--seed",
                3));
        List<String> lines = Files.readAllLines(all);
        Path train = Files.write(folder.resolve("train.csv"), lines.subList(0, 1201));
        Path test = Files.write(
                folder.resolve("test.csv"),
                Stream.concat(Stream.of(lines.get(0)), lines.stream().skip(1201))
                        .toList());
        Path model = folder.resolve("model.json");
        Run fit = Run.ok(
                with(response + " " + options, "fit", train, "-o", model, "--report", folder.resolve("report.html")));

        assertThat(Run.ok("show", model).out()).isEqualTo(fit.out()).doesNotContain("NaN", "NOT converged");
        assertThat(Files.readString(folder.resolve("report.html"))).doesNotContain("NaN");
        assertThat(Run.ok("predict", model, test, "--confidence", 0.9, "--gradients")
                        .out())
                .hasLineCount(1801)
                .doesNotContain(",,");
        if (simulated.startsWith("--outputs")) {
            assertThat(Run.ok("evaluate", model, test, "--json").json().number("r2"))
                    .isGreaterThan(Run.ok("evaluate", folder.resolve("all.truth.json"), test, "--json")
                                    .json()
                                    .number("r2")
                            - 0.02);
        } else {
            assertThat(deviance(model, test)).isLessThan(1.06 * deviance(folder.resolve("all.truth.json"), test));
        }
    }

    @Test
    void classesKeepTheirNamesAndTheirProbabilitiesAddUpToOne() throws IOException {
        // With one category as the only feature, the plain fit gives each level's own shares.
        Path data = Files.writeString(
                folder.resolve("trips.csv"),
                "town,n,mode\na,10,None\na,30,bus\na,60,car\nb,50,None\nb,25,bus\nb,25,car\n");
        Path model = folder.resolve("model.json");
        assertThat(Run.refused("fit", data, "--counts", "n")).contains("--family multinomial");
        JsonMembers fitted = Run.ok(
                        with("--counts n --family multinomial --link z --shrink none --json", "fit", data, "-o", model))
                .json()
                .object("fitted");

        assertThat(fitted.number("accuracy")).isCloseTo(110 / 200.0, within(1e-9));
        List<String> lines = Run.ok("predict", model, data).out().lines().toList();
        assertThat(lines.get(0)).isEqualTo("prediction,p_None,p_bus,p_car");
        assertThat(lines.get(1)).startsWith("car,");
        assertThat(Arrays.stream(lines.get(4).split(","))
                        .skip(1)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .containsExactly(new double[] {0.5, 0.25, 0.25}, within(1e-4));
        assertThat(Run.refused("predict", model, data, "--interval", 0.9))
                .contains("multinomial has no prediction intervals");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --family gamma --target zero                          | line 3, column "zero"     | the amount is 0
        --family tweedie --target negative                    | line 4, column "negative" | the amount is -2
        --family negbin --target negative                     | line 4, column "negative" | the count is -2
        --family binomial --target zero --trials negative     | line 4, column "negative" | number of trials is -2
        --family binomial --target y --trials zero            | line 4, column "y"        | the row's 2 trials
        --family poisson --trials zero                        | --trials                  | --family binomial
        --family binomial --trials y --weights x --target zero | --weights                | --trials
        --power 1.2                                           | --power                   | --family tweedie
        --family tweedie --power 1                            | --power                   | above 1 and below 2
        --family quantile --quantile 0                        | --quantile                | above 0 and below 1
        --family gamma --robust                               | --robust                  | --family gaussian
        --family gamma --target x,y                           | Several targets           | --family gaussian
        --target x,y --offset zero                            | --offset                  | several targets
        --target x,y --robust                                 | --robust                  | several targets
        --target x,x                                          | "x"                       | one role
        --family multinomial --model multi --link joint       | --link joint              | multinomial
        """)
    void whatHasNoMeaningIsRefusedByName(String flags, String place, String cause) throws IOException {
        Path data = Files.writeString(
                folder.resolve("bad.csv"), "x,zero,negative,y\n1,3,4,1\n2,0,1,2\n3,2,-2,5\n4,1,3,2\n");
        assertThat(Run.refused(with(flags, "fit", data))).contains(place, cause);
    }

    @Test
    void overdispersedCountsGetTheAdviceToUseNegbin() {
        Path data = folder.resolve("counts.csv");
        Run.ok(with("--family negbin --link tanh(z)+1 --features 3", "simulate", "-o", data));
        assertThat(Run.ok("fit", data, "--family", "poisson").out()).contains("Try --family negbin");
        Run.ok(with("--family poisson --link tanh(z)+1 --features 3", "simulate", "-o", data));
        assertThat(Run.ok("fit", data, "--family", "poisson").out()).doesNotContain("negbin");
    }
}
