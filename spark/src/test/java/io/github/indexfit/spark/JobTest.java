package io.github.indexfit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.indexfit.Family;
import io.github.indexfit.IndexModel;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.internal.bridge.Bridge;
import io.github.indexfit.internal.data.Block;
import io.github.indexfit.internal.data.Schema;
import io.github.indexfit.internal.data.Table;
import io.github.indexfit.internal.data.Workers;
import io.github.indexfit.internal.fit.Estimators;
import io.github.indexfit.internal.model.FittedModel;
import io.github.indexfit.internal.spec.FitOptions;
import io.github.indexfit.internal.spec.Option;
import io.github.indexfit.io.internal.model.ModelJson;
import io.github.indexfit.io.internal.table.ReadOption;
import io.github.indexfit.io.internal.table.ReadOptions;
import io.github.indexfit.io.internal.table.Tables;
import io.github.indexfit.spark.internal.job.SparkFitCommand;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job for spark-submit, against the command line's own reader. */
class JobTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();

    private int job(Object... args) {
        errors.reset();
        Terminal terminal = new Terminal(new ByteArrayOutputStream(), errors, StandardCharsets.UTF_8, false);
        return new SparkFitCommand(LocalSpark::session)
                .execute(Stream.of(args).map(Object::toString).toList(), terminal);
    }

    private String messages() {
        return errors.toString(StandardCharsets.UTF_8);
    }

    /** Sorted, so that one level and one outcome first occur far below the rows that the driver sees. */
    private Path sortedCsv() throws IOException {
        Planted planted = new Planted(2, Planted.Shape.YES_NO);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            double[] x = planted.features(i);
            boolean yes = planted.label(i, x) == 1;
            String kind = i == 77 ? "lost" : i % 3 == 0 && yes ? "\"late, rare\"" : i % 2 == 0 ? "a" : "b";
            lines.add(String.join(",", yes ? "yes" : "no", "n" + i, i % 77 == 0 ? "NA" : "" + x[0], "" + x[1], kind));
        }
        Collections.sort(lines);
        lines.add(0, "bought,user_id,p.1,q,kind");
        return Files.write(folder.resolve("sorted table.csv"), lines);
    }

    @Test
    void aCsvFileGivesTheCommandLinesModel() throws IOException {
        Path csv = sortedCsv();
        Path saved = folder.resolve("model.json");
        int status = job(
                csv,
                "--target",
                "bought",
                "--family",
                "binomial",
                "--link",
                "z",
                "-o",
                saved,
                "--report",
                folder.resolve("r.html"));
        assertThat(status).as(messages()).isZero();
        assertThat(messages()).contains("Dropped 65 of 5000 rows", "Left out the column \"user_id\"");
        assertThat(folder.resolve("r.html")).content().contains("bought = yes");

        FittedModel model = ModelJson.read(saved);
        ReadOptions reading =
                ReadOptions.defaults().with(ReadOption.TARGET, "bought").withFamily(Family.BINOMIAL);
        try (Table table = Tables.read(csv, reading)) {
            FitOptions options =
                    FitOptions.defaults().with(Option.FAMILY, "binomial").with(Option.LINK, "z");
            FittedModel expected = Estimators.fit(table.rows(Workers.of(2)), table.schema(), options);
            assertThat(model.schema().featureNames()).containsExactly("p.1", "q", "kind=b", "kind=late, rare");
            assertThat(model.schema()).isEqualTo(expected.schema());
            Block block = table.store().block(0);
            assertThat(model.predict(block)).containsExactly(expected.predict(block), within(1e-6));
        }
    }

    @Test
    void aColumnWithThousandsOfLevelsIsACategoryAndAColumnOfNamesIsNot() throws IOException {
        Planted planted = new Planted(2, Planted.Shape.TANH);
        List<String> lines = new ArrayList<>(List.of("shop,receipt,a,y"));
        for (int i = 0; i < 9000; i++) {
            double a = planted.features(i)[0];
            lines.add("s" + i % 3000 + ",r" + i + "," + a + "," + (a + i % 3000 % 2 + 0.1 * planted.features(i)[1]));
        }
        Path csv = Files.write(folder.resolve("shops.csv"), lines);
        Path saved = folder.resolve("model.json");
        assertThat(job(csv, "--link", "z", "-o", saved)).as(messages()).isZero();
        assertThat(messages()).contains("with 3000 levels", "Left out the column \"receipt\"");
        try (Table table = Tables.read(csv, ReadOptions.defaults())) {
            Block block = table.store().block(0);
            assertThat(block.isSparse()).isTrue();
            assertThat(ModelJson.read(saved).predict(block)).containsExactly(block.y(), within(0.5));
        }
    }

    @Test
    void aParquetFolderOfVectorsIsRead() {
        Planted planted = new Planted(3, Planted.Shape.SQUARE);
        planted.frame(LocalSpark.session(), 400, 2).write().parquet(folder + "/table");
        assertThat(job(folder + "/table", "-o", folder + "/model.json"))
                .as(messages())
                .isZero();
        IndexModel model = Bridge.wrap(ModelJson.read(folder.resolve("model.json")));
        assertThat(model.featureNames()).containsExactly("features[0]", "features[1]", "features[2]");
        assertThat(model.predict(new double[] {1, 0, 0})).isCloseTo(0.36, within(0.05));
    }

    /** The files are those of the reader's own tests, whose tables/make.py has their values. */
    @Test
    void aTypedFilesOwnWordCounts() throws IOException {
        Path tables = Path.of("../io/src/test/resources/tables");
        assertThat(schemaOf(tables.resolve("declared.parquet")).featureNames())
                .containsExactly("zone=20", "region=NA", "dose", "grade=2", "grade=3");
        assertThat(schemaOf(tables.resolve("declared.parquet"), "--decimal", "point")
                        .featureNames())
                .startsWith("zone", "region=NA");

        for (String site : List.of("NA", "b")) {
            Path part = Files.createDirectories(folder.resolve("waits/site=" + site));
            Files.copy(tables.resolve("waits-s.parquet"), part.resolve("000000_0"));
        }
        Schema waits = schemaOf(folder.resolve("waits"));
        assertThat(waits.featureNames()).containsExactly("wait", "site=b");
        assertThat(waits.columns().get(0).unit()).isEqualTo(TimeUnit.SECONDS);
        Files.copy(tables.resolve("waits-ns.parquet"), folder.resolve("waits/site=b/000001_0"));
        assertThat(job(folder.resolve("waits"))).isEqualTo(2);
        assertThat(messages()).contains("another unit");
    }

    @Test
    void sparksIntervalsAreMicroseconds() {
        LocalSpark.session()
                .range(30)
                .selectExpr("make_dt_interval(0, 0, 0, id) as wait", "2 * id as y")
                .write()
                .parquet(folder + "/waits");
        assertThat(schemaOf(folder.resolve("waits")).columns().get(0).unit()).isEqualTo(TimeUnit.MICROSECONDS);
        assertThat(Bridge.wrap(ModelJson.read(folder.resolve("model.json"))).predict(new double[] {7e6}))
                .isCloseTo(14, within(0.01));
    }

    @Test
    void gapsAreImputedIfNoRowWouldBeLeft() throws IOException {
        List<String> lines = new ArrayList<>(List.of("a,b,same,late,kind,y"));
        for (int i = 0; i < 2400; i++) {
            lines.add((i % 2 == 0 ? i % 7 + ",," : "," + i % 5 + ",") + "k," + (i < 2300 ? "yes,u," : ",v,") + i % 7);
        }
        assertThat(schemaOf(Files.write(folder.resolve("gaps.csv"), lines)).featureNames())
                .containsExactly("a", "b", "late=(missing)", "kind=v");
        assertThat(messages()).contains("would leave 0 of 2400 rows", "\"k\" in every row");
    }

    private Schema schemaOf(Path table, String... options) {
        Path model = folder.resolve("model.json");
        Stream<Object> usual = Stream.of(table, "--link", "z", "-o", model);
        assertThat(job(Stream.concat(usual, Stream.of(options)).toArray()))
                .as(messages())
                .isZero();
        return ModelJson.read(model).schema();
    }

    @Test
    void badInputGetsOneMessageAndStatusTwo() throws IOException {
        String rows = "1.5,2\n2.5,3\n".repeat(1500);
        Map<String, String> faults = Map.of(
                "a,y\n" + rows + "oops,4\n",
                "Row 3002: column \"a\": expected a number but found \"oops\"",
                "a,y\n1,2\n3\n",
                "Spark cannot read the table",
                "a,y\n" + rows + "5%,4\n",
                "percent sign",
                "a,y\n",
                "no rows");
        Path csv = folder.resolve("bad.csv");
        for (Map.Entry<String, String> fault : faults.entrySet()) {
            assertThat(job(Files.writeString(csv, fault.getKey())))
                    .as(messages())
                    .isEqualTo(2);
            assertThat(messages()).contains(fault.getValue()).hasLineCount(1);
        }
        assertThat(job(csv, "-o", csv)).isEqualTo(2);
        assertThat(messages()).contains("also reads or writes that file");
        Path mask = Files.writeString(folder.resolve("mask.csv"), "1\n");
        assertThat(job(csv, "--model", "network", "--mask", mask, "-o", mask)).isEqualTo(2);
        assertThat(messages()).contains("also reads or writes that file");
        assertThat(job(csv, "--folds", "3")).isEqualTo(2);
        assertThat(messages()).contains("See spark-submit indexfit-spark.jar --help");
        assertThat(job(folder + "/absent.csv")).isEqualTo(2);
        assertThat(LocalSpark.context().getPersistentRDDs()).isEmpty();
    }

    @Test
    void quotedNumbersAreNoHeader() throws IOException {
        Path csv = Files.writeString(folder.resolve("quoted.csv"), "\"1.5\",\"2\"\n\"2.5\",\"3\"\n\"4\",\"5\"\n");
        assertThat(job(csv, "-o", folder + "/model.json")).as(messages()).isZero();
        assertThat(ModelJson.read(folder.resolve("model.json"))
                        .summary()
                        .fitted()
                        .rows())
                .isEqualTo(3);
    }

    @Test
    void anEmptyListIsAGap() {
        LocalSpark.session()
                .range(20)
                .selectExpr("if(id = 0, array(), array(sin(id), cos(id))) as v", "2 * sin(id) as y")
                .write()
                .parquet(folder + "/lists");
        assertThat(job(folder + "/lists")).as(messages()).isZero();
        assertThat(messages()).contains("Dropped 1 of 20 rows");
    }
}
