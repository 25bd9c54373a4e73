package io.github.indexfit.io.internal.parquet;

import io.github.indexfit.io.internal.cells.BinaryNumbers;
import io.github.indexfit.io.internal.cells.CellGrid;
import io.github.indexfit.io.internal.cells.CellWords;
import io.github.indexfit.io.internal.cells.ColumnType;
import io.github.indexfit.io.internal.cells.Limits;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** The values of one primitive column in one row group, as numbers or text. */
final class Leaf {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long EXACT = 1L << 53;

    private final Part part;
    private final ColumnReader reader;
    private final PrimitiveTypeName type;
    private final @Nullable LogicalTypeAnnotation meaning;
    private final int present;
    private final int element;
    private final @Nullable TimeUnit stored;
    private final @Nullable TimeUnit wanted;
    private long left;

    /**
     * Opens a column.
     *
     * @param element the definition level from which a list has an entry, if only a null one
     * @param stored the unit of durations, which are handed over in the {@code wanted} one; null for other values
     */
    Leaf(
            Part part,
            BlockMetaData group,
            int position,
            ColumnDescriptor column,
            int element,
            @Nullable TimeUnit stored,
            @Nullable TimeUnit wanted)
            throws IOException {
        this.stored = stored;
        this.wanted = wanted;
        ColumnChunkMetaData chunk = group.getColumns().get(position);
        this.part = part;
        this.reader = new ColumnReaderImpl(column, new Pages(part, chunk), new PrimitiveConverter() {}, null);
        this.type = column.getPrimitiveType().getPrimitiveTypeName();
        this.meaning = column.getPrimitiveType().getLogicalTypeAnnotation();
        this.present = column.getMaxDefinitionLevel();
        this.element = element;
        this.left = chunk.getValueCount();
    }

    /** What Parquet's own type says of a column. */
    static ColumnType type(PrimitiveType column, boolean timedelta) {
        LogicalTypeAnnotation meaning = column.getLogicalTypeAnnotation();
        TimeUnit unit = null;
        if (meaning instanceof TimeLogicalTypeAnnotation time && timedelta) {
            unit = TimeUnit.of(unit(time.getUnit()));
        } else if (meaning instanceof LogicalTypeAnnotation.IntervalLogicalTypeAnnotation) {
            unit = TimeUnit.MILLISECONDS;
        }
        boolean text = column.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
                && !(meaning instanceof DecimalLogicalTypeAnnotation);
        return new ColumnType(text ? ColumnType.Values.TEXT : ColumnType.Values.ANY, ColumnType.Origin.DATA, unit);
    }

    /** Reads one row's entries into cells from a column on, up to a limit, and returns how many the row has. */
    int readList(CellGrid grid, int row, int column, int most) {
        int count = 0;
        do {
            if (reader.getCurrentDefinitionLevel() < element) {
                advance();
            } else if (count++ < most) {
                read(grid, row, column + count - 1);
            } else {
                if (reader.getCurrentDefinitionLevel() == present) {
                    reader.skip();
                }
                advance();
            }
        } while (left > 0 && reader.getCurrentRepetitionLevel() > 0 && count <= Limits.COLUMNS);
        return count;
    }

    /** Reads the next value into a cell, which stays empty for a null. */
    void read(CellGrid grid, int row, int column) {
        if (reader.getCurrentDefinitionLevel() == present) {
            switch (type) {
                case DOUBLE -> grid.setNumber(row, column, reader.getDouble());
                case FLOAT -> grid.setNumber(row, column, reader.getFloat());
                case BOOLEAN -> grid.setText(row, column, Boolean.toString(reader.getBoolean()));
                case INT32 ->
                    whole(
                            isUnsigned() ? Integer.toUnsignedLong(reader.getInteger()) : reader.getInteger(),
                            grid,
                            row,
                            column);
                case INT64 -> whole(reader.getLong(), grid, row, column);
                case INT96 -> grid.setText(row, column, julian(reader.getBinary()));
                case BINARY, FIXED_LEN_BYTE_ARRAY -> bytes(reader.getBinary(), grid, row, column);
            }
        }
        advance();
    }

    private void advance() {
        if (left-- <= 0) {
            throw part.damaged();
        }
        reader.consume();
    }

    private boolean isUnsigned() {
        return meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
    }

    private void whole(long value, CellGrid grid, int row, int column) {
        if (stored != null) {
            grid.setNumber(row, column, ColumnType.convert((double) value, stored, wanted));
        } else if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            decimal(BigDecimal.valueOf(value, decimal.getScale()), grid, row, column);
        } else if (meaning instanceof TimestampLogicalTypeAnnotation stamp) {
            String text = Instant.EPOCH.plus(value, unit(stamp.getUnit())).toString();
            grid.setText(row, column, stamp.isAdjustedToUTC() ? text : text.substring(0, text.length() - 1));
        } else if (meaning instanceof TimeLogicalTypeAnnotation time) {
            grid.setText(
                    row,
                    column,
                    LocalTime.MIDNIGHT.plus(value, unit(time.getUnit())).toString());
        } else if (LogicalTypeAnnotation.dateType().equals(meaning)) {
            grid.setText(row, column, LocalDate.ofEpochDay(value).toString());
        } else {
            grid.setNumber(row, column, isUnsigned() ? BinaryNumbers.fromUnsigned(value) : (double) value);
            if (value > EXACT || value < -EXACT || (value < 0 && isUnsigned())) {
                grid.setText(row, column, isUnsigned() ? Long.toUnsignedString(value) : Long.toString(value));
            }
        }
    }

    private void bytes(Binary value, CellGrid grid, int row, int column) {
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            decimal(new BigDecimal(new BigInteger(value.getBytes()), decimal.getScale()), grid, row, column);
        } else if (LogicalTypeAnnotation.float16Type().equals(meaning)) {
            grid.setNumber(
                    row, column, BinaryNumbers.fromHalf(littleEndian(value).getShort()));
        } else if (meaning instanceof LogicalTypeAnnotation.IntervalLogicalTypeAnnotation) {
            interval(littleEndian(value), grid, row, column);
        } else if (type == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
            grid.setText(row, column, "0x" + HexFormat.of().formatHex(value.getBytes()));
        } else {
            grid.setText(row, column, CellWords.clean(value.toStringUsingUTF8()));
        }
    }

    /** Months, days and milliseconds. A month has no one length, so an interval with months is text. */
    private void interval(ByteBuffer parts, CellGrid grid, int row, int column) {
        int months = parts.getInt();
        long millis = TimeUnit.DAYS.toMillis(parts.getInt()) + Integer.toUnsignedLong(parts.getInt());
        if (months == 0) {
            whole(millis, grid, row, column);
        } else {
            grid.setText(row, column, CellWords.count(months, "month") + (millis == 0 ? "" : " " + millis + " ms"));
        }
    }

    /** By way of text, since BigDecimal.doubleValue can round twice. */
    private static void decimal(BigDecimal value, CellGrid grid, int row, int column) {
        String text = value.toString();
        grid.setNumber(row, column, Double.parseDouble(text));
        if (value.precision() > 15) {
            grid.setText(row, column, text);
        }
    }

    /** Spark's timestamp: nanoseconds in the day, then the Julian day. */
    private static String julian(Binary value) {
        ByteBuffer bytes = littleEndian(value);
        long nanos = bytes.getLong();
        return Instant.ofEpochSecond((bytes.getInt() - JULIAN_DAY_OF_1970) * 86_400, nanos)
                .toString();
    }

    private static ByteBuffer littleEndian(Binary value) {
        return ByteBuffer.wrap(value.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ChronoUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
        return ChronoUnit.valueOf(unit.name());
    }
}
