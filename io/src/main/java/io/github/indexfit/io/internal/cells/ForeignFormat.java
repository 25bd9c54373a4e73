package io.github.indexfit.io.internal.cells;

import io.github.indexfit.InvalidInputException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/** Formats that are not read, with the first bytes that tell each and the way to a format that is. */
public enum ForeignFormat {
    MATLAB(
            "a MATLAB file",
            "In MATLAB, write the table as CSV with writetable or writematrix",
            List.of("MATLAB ?.? MAT-file"),
            ".mat"),
    STATA(
            "a Stata file",
            "In Stata, write it as CSV with export delimited",
            List.of("<stata_dta>", "?\1\1\0", "?\2\1\0"),
            ".dta"),
    SPSS(
            "an SPSS file",
            "In SPSS, save it as CSV, or convert it with pandas.read_spss",
            List.of("$FL2@", "$FL3@", "?".repeat(40) + "ASCII SPSS PORT"),
            ".sav",
            ".zsav"),
    RDS(
            "an RDS or RData file",
            "In R, load it and write the table with write.csv",
            List.of("RD??\nX\n", "RD??\nA\n", "X\n\0\0\0", "B\n?\0\0\0", "A\n3\n??????\n197888\n"),
            ".rds",
            ".rda",
            ".rdata"),
    SAS(
            "a SAS file",
            "In SAS, write it as CSV with PROC EXPORT",
            List.of("\0".repeat(12) + "\u00C2\u00EA\u0081`", "HEADER RECORD*******LIB"),
            ".sas7bdat"),
    ENCRYPTED_PARQUET(
            "an encrypted Parquet file",
            "Read it with its keys in Spark or pyarrow, and write it without encryption",
            List.of("PARE??\0\0", "PARE\25")),
    HDF5("an HDF5 file", "Save the table as CSV, Parquet or .npy", List.of("\u0089HDF\r\n")),
    PICKLE(
            "a Python pickle",
            "In pandas, write the table with to_parquet or to_csv",
            List.of("\u0080\2", "\u0080\3", "\u0080\4", "\u0080\5")),
    SQLITE("an SQLite database", "Export the table as CSV", List.of("SQLite format 3\0")),
    ARROW("an Arrow or Feather file", "Save the table as Parquet or CSV", List.of("ARROW1\0")),
    XLS(
            "an old .xls workbook, or one with a password",
            "Save it as xlsx or CSV, with no password",
            List.of("\u00D0\u00CF\u0011\u00E0")),
    COMPRESSED(
            "a file packed with bzip2, xz, zstd or 7-Zip",
            "Unpack it, or pack it with gzip",
            List.of("BZh?1AY", "\u00FD7zXZ", "(\u00B5/\u00FD", "7z\u00BC\u00AF")),
    JSON("JSON", "Save the table as CSV, xlsx, Parquet or .npy", List.of("{\"", "[{", "[[")),
    XML("a web page or XML", "Save the table as CSV, xlsx, Parquet or .npy", List.of("<?xml", "<!doctype", "<html")),
    LFS(
            "a Git LFS pointer in place of the data",
            "Fetch the data with git lfs pull",
            List.of("version https://git-lfs")),
    PDF("a PDF", "Save the table as CSV, xlsx, Parquet or .npy", List.of("%PDF-")),
    NPZ("a NumPy .npz archive", "Save one array with numpy.save, with the target as its last column", List.of()),
    XLSB("an .xlsb workbook", "Save it as xlsx or CSV", List.of()),
    ODS("an OpenDocument file", "Save it as xlsx or CSV", List.of()),
    ZIP("a zip archive that is no xlsx workbook", "Unpack it", List.of());

    private final String description;
    private final String remedy;
    private final List<String> marks;
    private final List<String> suffixes;

    /**
     * A ? in a mark stands for any byte. Marks are no regular expressions, which every reading of text would have to
     * compile. The suffixes tell files that are compressed, or too old to have a mark.
     */
    ForeignFormat(String description, String remedy, List<String> marks, String... suffixes) {
        this.description = description;
        this.remedy = remedy;
        this.marks = marks;
        this.suffixes = List.of(suffixes);
    }

    /** Refuses an input that is in one of these formats. */
    public static void check(Input input) {
        String start = new String(input.start(), StandardCharsets.ISO_8859_1);

        String suffix = input.name()
                .substring(Math.max(0, input.name().lastIndexOf('.')))
                .toLowerCase(Locale.ROOT);
        boolean binary = start.contains("\0\0") || start.startsWith("BZh");
        // JSON and markup may have any spacing and case.
        String bare = start.replace(" ", "")
                .replace("\t", "")
                .replace("\r", "")
                .replace("\n", "")
                .toLowerCase(Locale.ROOT);
        for (ForeignFormat format : values()) {
            boolean found = binary && format.suffixes.contains(suffix);
            for (String mark : format.marks) {
                found |= begins(start, mark) || begins(bare, mark);
            }
            if (found) {
                throw format.refusal(input.name());
            }
        }
    }

    private static boolean begins(String text, String mark) {
        boolean same = text.length() >= mark.length();
        for (int at = 0; same && at < mark.length(); at++) {
            same = mark.charAt(at) == '?' || mark.charAt(at) == text.charAt(at);
        }
        return same;
    }

    public InvalidInputException refusal(String file) {
        return new InvalidInputException(
                file + " looks like " + description + ", which cannot be read. " + remedy + ".");
    }
}
