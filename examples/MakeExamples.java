import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;

/** Writes the synthetic tables of docs/examples.md. Run it as: java examples/MakeExamples.java examples */
final class MakeExamples {
    private static final Random RANDOM = new Random(1);

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        write(folder.resolve("churn.csv"), "customer,plan,months,fee,calls,left", 800, MakeExamples::customer);
        write(folder.resolve("runs.csv"), numbered("p", 1, 8) + ",drag", 400, row -> run());
        double[] stimulus = gaussians(2011);
        write(folder.resolve("spikes.csv"), numbered("lag", 0, 11) + ",spikes", 2000, row -> bin(stimulus, row + 11));
        write(folder.resolve("phase.csv"), numbered("a", 1, 60) + ",intensity", 150, row -> measurement());
write(folder.resolve("claims.csv"), "area,age,power,log_years,claims", 3000, row -> policy());
        double[][] movie = new double[4000][];
        int[] spikes = new int[movie.length];
        write(folder.resolve("movie.csv"), numbered("px", 1, 25) + ",spikes", movie.length, row -> frame(movie, spikes, row));
        write(folder.resolve("beam.csv"), "length,width,depth,modulus,down,across,deflection", 60, row -> beam());
    }

    /** The log odds of leaving are flat while the index is low, and then rise. */
    private static String customer(int row) {
        int plan = RANDOM.nextInt(3);
        int months = 1 + RANDOM.nextInt(60);
        double fee = 30 + 10 * plan + 40 * RANDOM.nextDouble();
        int calls = poisson(1.5);
        double index = -0.05 * (months - 30) + 0.04 * (fee - 60) + 0.6 * (calls - 1.5) - (plan == 2 ? 1 : 0);
        boolean left = RANDOM.nextDouble() < 1 / (1 + StrictMath.exp(2.5 - 2.5 * Math.max(0, index)));
        String name = List.of("basic", "plus", "premium").get(plan);
        return String.format(
                Locale.ROOT, "C%04d,%s,%d,%.2f,%d,%s", row + 1, name, months, fee, calls, left ? "yes" : "no");
    }

    /** A yearly rate that rises steeply with one score, times a factor of mean 1 and variance 0.5 that no column shows. */
private static String policy() {
 boolean city = RANDOM.nextBoolean();
 int age = 18 + RANDOM.nextInt(60);
 int power = 50 + RANDOM.nextInt(150);
 double logYears = StrictMath.log(1 + RANDOM.nextInt(8));
 double score = -0.04 * (age - 45) + 0.015 * (power - 125) + (city ? 0.5 : 0);
 double frailty = -StrictMath.log(RANDOM.nextDouble() * RANDOM.nextDouble()) / 2;
 int claims = poisson(frailty * StrictMath.exp(logYears - 1.5 + 1.2 * Math.max(0, score)));
 return String.format(Locale.ROOT, "%s,%d,%d,%.4f,%d", city ? "city" : "country", age, power, logYears, claims);
}

/** Five by five pixels flicker. The cell has a centre and a surround, answers in two phases, and rests after a spike. */
    private static String frame(double[][] movie, int[] spikes, int now) {
        movie[now] = RANDOM.ints(25, 0, 2).asDoubleStream().toArray();
        double[] course = {0, 0.5, 1, 0.6, -0.2, -0.6, -0.4, -0.1};
        double drive = 0;
        for (int lag = 0; lag < Math.min(course.length, now + 1); lag++) {
            for (int pixel = 0; pixel < 25; pixel++) {
                double square = StrictMath.pow(pixel / 5 - 2, 2) + StrictMath.pow(pixel % 5 - 2, 2);
                double field = StrictMath.exp(-square / 2) - 0.35 * StrictMath.exp(-square / 12);
                drive += course[lag] * field * (2 * movie[now - lag][pixel] - 1);
            }
        }
        double rest = now < 2 ? 0 : spikes[now - 1] + 0.4 * spikes[now - 2];
        spikes[now] = poisson(0.6 * StrictMath.log1p(StrictMath.exp(1.5 * drive - 0.5)) * StrictMath.exp(-rest));
        return joined(movie[now], 0) + "," + spikes[now];
    }

    /** The tip of a cantilever under two loads, in millimetres, with no noise. */
    private static String beam() {
        double[] low = {800, 30, 50, 65, 200, 50};
        double[] high = {1200, 50, 90, 75, 600, 250};
        double[] x = new double[low.length];
        for (int k = 0; k < x.length; k++) {
            x[k] = Math.rint(100 * (low[k] + (high[k] - low[k]) * RANDOM.nextDouble())) / 100;
        }
        double bend = StrictMath.hypot(x[4] / (x[2] * x[2]), x[5] / (x[1] * x[1]));
        return joined(x, 2) + "," + joined(new double[] {4 * x[0] * x[0] * x[0] / (1000 * x[3] * x[1] * x[2]) * bend}, 6);
    }

    /** Eight parameters in [-1, 1], of which drag sees two combinations. */
    private static String run() {
        double[] p = RANDOM.doubles(8, -1, 1).toArray();
        double first = 0.8 * p[0] - 0.6 * p[1];
        double second = 0.6 * p[2] + 0.8 * p[4];
        double drag = 3 + 2 * first * first + 0.5 * StrictMath.tanh(3 * second) + 0.02 * RANDOM.nextGaussian();
        return joined(p, 3) + "," + joined(new double[] {drag}, 4);
    }

    /** A cell that fires for either sign of its filter's output, so its spike-triggered average is 0. */
    private static String bin(double[] stimulus, int now) {
        double[] filter = {0, 0.3, 0.6, 0.5, 0.1, -0.3, -0.4, -0.2, 0, 0, 0, 0};
        double[] lags = new double[filter.length];
        double drive = 0;
        for (int lag = 0; lag < lags.length; lag++) {
            lags[lag] = stimulus[now - lag];
            drive += filter[lag] * lags[lag];
        }
        return joined(lags, 2) + "," + poisson(0.2 + drive * drive);
    }

    /** The squared projection of a signal with four entries that are not 0. */
    private static String measurement() {
        double[] a = gaussians(60);
        double amplitude = 0.5 * (a[4] - a[16] + a[31] + a[47]);
        return joined(a, 3) + "," + joined(new double[] {amplitude * amplitude + 0.05 * RANDOM.nextGaussian()}, 4);
    }

    private static int poisson(double rate) {
        int count = 0;
        for (double product = RANDOM.nextDouble(); product > StrictMath.exp(-rate); count++) {
            product *= RANDOM.nextDouble();
        }
        return count;
    }

    private static double[] gaussians(int count) {
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            values[i] = RANDOM.nextGaussian();
        }
        return values;
    }

    private static String joined(double[] values, int decimals) {
        List<String> cells = new ArrayList<>();
        for (double value : values) {
            cells.add(String.format(Locale.ROOT, "%." + decimals + "f", value));
        }
        return String.join(",", cells);
    }

    private static String numbered(String stem, int first, int last) {
        List<String> names = new ArrayList<>();
        for (int k = first; k <= last; k++) {
            names.add(stem + k);
        }
        return String.join(",", names);
    }

    private static void write(Path file, String header, int rows, IntFunction<String> row) throws IOException {
        StringBuilder text = new StringBuilder(header).append('\n');
        for (int i = 0; i < rows; i++) {
            text.append(row.apply(i)).append('\n');
        }
        Files.writeString(file, text);
    }
}
