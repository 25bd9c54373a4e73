package io.github.indexfit.io.internal.cells;

import io.github.indexfit.InvalidInputException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Formats that are not read, with the first bytes that tell each and the way to a format that is. */
public enum ForeignFormat {
    MATLAB(
            "a MATLAB file",
            "In MATLAB, write the table as CSV with writetable or writematrix",
            "MATLAB \\d\\.\\d MAT-file",
            ".mat"),
    STATA(
            "a Stata file",
            "In Stata, write it as CSV with export delimited",
            "<stata_dta>|[f-s][\\x01\\x02]\\x01[\\x00 ]",
            ".dta"),
    SPSS(
            "an SPSS file",
            "In SPSS, save it as CSV, or convert it with pandas.read_spss",
            "\\$FL[23]@|.{40}ASCII SPSS PORT",
            ".sav",
            ".zsav"),
    RDS(
            "an RDS or RData file",
            "In R, load it and write the table with write.csv",
            "RD[ABX][23]\\n|[XB]\\n(\\x00{3}[\\x02\\x03]|[\\x02\\x03]\\x00{3})|A\\n[23]\\n\\d{6}\\n",
            ".rds",
            ".rda",
            ".rdata"),
    SAS(
            "a SAS file",
            "In SAS, write it as CSV with PROC EXPORT",
            "\\x00{12}\\xC2\\xEA\\x81\\x60|HEADER RECORD\\*{7}LIB",
            ".sas7bdat"),
    ENCRYPTED_PARQUET(
            "an encrypted Parquet file",
            "Read it with its keys in Spark or pyarrow, and write it without encryption",
            "PARE.{0,12}[\\x00-\\x08]"),
    HDF5("an HDF5 file", "Save the table as CSV, Parquet or .npy", "\\x89HDF\\r\\n"),
    PICKLE("a Python pickle", "In pandas, write the table with to_parquet or to_csv", "\\x80[\\x02-\\x05]"),
    SQLITE("an SQLite database", "Export the table as CSV", "SQLite format 3\\x00"),
    ARROW("an Arrow or Feather file", "Save the table as Parquet or CSV", "ARROW1\\x00"),
    XLS(
            "an old .xls workbook, or one with a password",
            "Save it as xlsx or CSV, with no password",
            "\\xD0\\xCF\\x11\\xE0"),
    COMPRESSED(
            "a file packed with bzip2, xz, zstd or 7-Zip",
            "Unpack it, or pack it with gzip",
            "BZh\\d1AY|\\xFD7zXZ|\\x28\\xB5\\x2F\\xFD|7z\\xBC\\xAF"),
    JSON("JSON", "Save the table as CSV, xlsx, Parquet or .npy", "\\s*(\\{\\s*\"|\\[\\s*[{\\[])"),
    XML("a web page or XML", "Save the table as CSV, xlsx, Parquet or .npy", "(?i)\\s*<(\\?xml|!doctype|html)"),
    LFS("a Git LFS pointer in place of the data", "Fetch the data with git lfs pull", "version https://git-lfs"),
    PDF("a PDF", "Save the table as CSV, xlsx, Parquet or .npy", "%PDF-"),
    NPZ("a NumPy .npz archive", "Save one array with numpy.save, with the target as its last column", null),
    XLSB("an .xlsb workbook", "Save it as xlsx or CSV", null),
    ODS("an OpenDocument file", "Save it as xlsx or CSV", null),
    ZIP("a zip archive that is no xlsx workbook", "Unpack it", null);

    private final String description;
    private final String remedy;
    private final @Nullable String magic;
    private final List<String> suffixes;

    /** The suffixes tell files that are compressed, or too old to have a mark. */
    ForeignFormat(String description, String remedy, @Nullable String magic, String... suffixes) {
        this.description = description;
        this.remedy = remedy;
        this.magic = magic;
        this.suffixes = List.of(suffixes);
    }

    /** Refuses an input that is in one of these formats. */
    public static void check(Input input) {
        String start = new String(input.start(), StandardCharsets.ISO_8859_1);

        String suffix = input.name()
                .substring(Math.max(0, input.name().lastIndexOf('.')))
                .toLowerCase(Locale.ROOT);
        boolean binary = start.contains("\0\0") || start.startsWith("BZh");
        for (ForeignFormat format : values()) {

            if ((format.magic != null
                            && Pattern.compile(format.magic, Pattern.DOTALL)
                                    .matcher(start)
                                    .lookingAt())
                    || (binary && format.suffixes.contains(suffix))) {
                throw format.refusal(input.name());
            }
        }
    }

    public InvalidInputException refusal(String file) {
        return new InvalidInputException(
                file + " looks like " + description + ", which cannot be read. " + remedy + ".");
    }
}
