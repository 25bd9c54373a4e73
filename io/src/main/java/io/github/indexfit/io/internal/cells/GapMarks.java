package io.github.indexfit.io.internal.cells;

import io.github.indexfit.internal.data.Column;
import io.github.indexfit.internal.model.Imputation;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which cells of a column are gaps. An empty cell always is. */
public final class GapMarks {
    public static final List<String> USUAL_WORDS =
            List.of("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A", "<NA>", "NaT", "\\N");
    public static final GapMarks USUAL = new GapMarks(USUAL_WORDS, false);

    /** For a column that its file declares as text, and that has nulls for its gaps. */
    private static final GapMarks IN_DECLARED_TEXT = new GapMarks(List.of(), false);

    /** In lower case. */
    private static final Set<String> AMONG_NUMBERS = Set.of(
            "na", "n/a", "n.a.", "#n/a", "#na", "nan", "-nan", "null", "(null)", "none", "nil", "missing", ".", "..",
            "-", "--", "–", "—", "?", "<na>", "nat", "\\n");

    private final Set<String> words;
    private final boolean named;
    private final double[] numbers;

    private GapMarks(List<String> words, boolean named) {
        this.words = Set.copyOf(words);
        this.named = named;
        double[] values = new double[2 * words.size()];
        int count = 0;
        for (int k = 0; named && k < words.size(); k++) {
            double value = NumberParser.parse(words.get(k));
            if (!Double.isNaN(value)) {
                values[count++] = value;
            }
            if (Math.abs(value - (float) value) > 0) {
                values[count++] = (float) value;
            }
        }
        numbers = Arrays.copyOf(values, count);
    }

    /** The marks that the user named, or the usual ones for null. */
    public static GapMarks of(@Nullable List<String> named) {
        return named == null ? USUAL : new GapMarks(named, true);
    }

    /** A column of one level has no feature that could be NaN, so its gaps are read as a second level. */
    public static boolean formLevelOf(Column column) {
        return column.levels().size() == 2 && column.levels().get(1).equals(Imputation.MISSING);
    }

    /** These marks in a column of that type. */
    public GapMarks in(ColumnType type) {
        return named || type.values() == ColumnType.Values.ANY ? this : IN_DECLARED_TEXT;
    }

    public boolean areNamed() {
        return named;
    }

    /** Whether some mark is a number, such as -999. */
    public boolean hasNumbers() {
        return numbers.length > 0;
    }

    /** The marks that are numbers, each also as a 32-bit float holds it. */
    public double[] numbers() {
        return numbers.clone();
    }

    public boolean isGap(double value) {
        for (double mark : numbers) {
            if (value == mark) {
                return true;
            }
        }
        return false;
    }

    public boolean isGap(String text) {
        return text.isEmpty() || words.contains(text) || (hasNumbers() && isGap(NumberParser.parse(text)));
    }

    /** Unless the marks were named, this also takes words such as None, which are proper levels in a column of text. */
    public boolean isGapAmongNumbers(String text) {
        return isGap(text) || (!named && text.length() < 8 && AMONG_NUMBERS.contains(text.toLowerCase(Locale.ROOT)));
    }
}
