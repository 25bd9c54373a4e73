package io.github.indexfit.io.internal.xlsx;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A sheet stores a date as a number of days: only its format tells. */
final class SheetDates {
    private static final double MILLIS_PER_DAY = 86_400_000;

    /** Excel counts a 29 February 1900, which would be day 60. */
    private static final int FIRST_OF_MARCH = 61;

    private SheetDates() {}

    /** Whether a number format shows a date. The ids are those built into Excel. */
    static boolean isFormat(int id, @Nullable String code) {
        if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58)) {
            return true;
        }
        return id != 0 && code != null && showsDate(code);
    }

    /** Whether a format has a code for part of a date, and none for digits, outside its literal text. */
    private static boolean showsDate(String format) {
        String codes =
                format.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|general|(?<=s)\\.0+", "");
        return codes.matches("[^0#?]*") && !codes.matches("[^ymdhs]*");
    }

    static String text(double days, boolean from1904) {
        LocalDate origin =
                from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < FIRST_OF_MARCH ? 31 : 30);
        try {
            return text(origin.atStartOfDay().plus(Math.round(days * MILLIS_PER_DAY), ChronoUnit.MILLIS));
        } catch (DateTimeException | ArithmeticException e) {
            return "#DATE";
        }
    }

    /** A cell that holds its date in ISO 8601, spelled as the same date is when it is a number. */
    static String text(String iso) {
        try {
            return text(LocalDateTime.parse(iso.endsWith("Z") ? iso.substring(0, iso.length() - 1) : iso));
        } catch (DateTimeException e) {
            // A day or a time alone.
            return iso;
        }
    }

    private static String text(LocalDateTime time) {
        if (time.getYear() < 1900) {
            return time.toLocalTime().toString();
        }
        return time.toLocalTime().toNanoOfDay() == 0 ? time.toLocalDate().toString() : time.toString();
    }
}
