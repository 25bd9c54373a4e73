package io.github.indexfit.io.internal.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.github.indexfit.InvalidInputException;
import io.github.indexfit.internal.data.Memory;
import io.github.indexfit.io.internal.cells.ChannelStream;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One column's pages in one row group, read one at a time. The library's own reader holds a whole row group, which can
 * exceed the heap, and needs Hadoop for gzip.
 */
final class Pages implements PageReader {
    private final Part part;
    private final ColumnChunkMetaData chunk;
    private final InputStream in;
    private @Nullable PageHeader peeked;
    private long values;

    Pages(Part part, ColumnChunkMetaData chunk) throws IOException {
        this.part = part;
        this.chunk = chunk;
        this.in = new BufferedInputStream(new ChannelStream(part.channel(), chunk.getStartingPos()), 512);
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getValueCount();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = Util.readPageHeader(in);
            if (header.getType() != PageType.DICTIONARY_PAGE) {
                peeked = header;
                return null;
            }
            byte[] bytes = expand(stored(header), 0, header.getUncompressed_page_size());
            int size = header.getDictionary_page_header().getNum_values();
            if (size > bytes.length) {
                throw part.damaged();
            }
            return new DictionaryPage(
                    BytesInput.from(bytes),
                    size,
                    encoding(header.getDictionary_page_header().getEncoding()));
        } catch (IOException e) {
            throw part.damaged();
        }
    }

    @Override
    public @Nullable DataPage readPage() {
        try {
            while (values < chunk.getValueCount()) {
                PageHeader header = peeked == null ? Util.readPageHeader(in) : peeked;
                peeked = null;
                byte[] stored = stored(header);
                if (header.getType() == PageType.DATA_PAGE || header.getType() == PageType.DATA_PAGE_V2) {
                    DataPage page =
                            header.getType() == PageType.DATA_PAGE ? first(header, stored) : second(header, stored);
                    values += page.getValueCount();
                    if (page.getValueCount() > 0) {
                        return page;
                    }
                }
            }
            return null;
        } catch (IOException e) {
            throw part.damaged();
        }
    }

    private DataPage first(PageHeader header, byte[] stored) throws IOException {
        DataPageHeader data = header.getData_page_header();
        byte[] bytes = expand(stored, 0, header.getUncompressed_page_size());
        return new DataPageV1(
                BytesInput.from(bytes),
                data.getNum_values(),
                bytes.length,
                null,
                encoding(data.getRepetition_level_encoding()),
                encoding(data.getDefinition_level_encoding()),
                encoding(data.getEncoding()));
    }

    /** In the second version of a page, the levels come first and are never compressed. */
    private DataPage second(PageHeader header, byte[] stored) throws IOException {
        DataPageHeaderV2 data = header.getData_page_header_v2();
        int repetitions = data.getRepetition_levels_byte_length();
        int levels = repetitions + data.getDefinition_levels_byte_length();
        if (repetitions < 0 || levels < repetitions || levels > stored.length) {
            throw part.damaged();
        }
        byte[] bytes = data.isIs_compressed()
                ? expand(stored, levels, header.getUncompressed_page_size() - levels)
                : Arrays.copyOfRange(stored, levels, stored.length);
        return DataPageV2.uncompressed(
                data.getNum_rows(),
                data.getNum_nulls(),
                data.getNum_values(),
                BytesInput.from(stored, 0, repetitions),
                BytesInput.from(stored, repetitions, levels - repetitions),
                encoding(data.getEncoding()),
                BytesInput.from(bytes),
                null);
    }

    private byte[] stored(PageHeader header) throws IOException {
        long size = Math.max(header.getUncompressed_page_size(), header.getCompressed_page_size());
        if (header.getCompressed_page_size() > chunk.getTotalSize()
                || size > chunk.getTotalSize() + chunk.getTotalUncompressedSize()) {
            throw part.damaged();
        }
        Memory.require(3, (double) size / Double.BYTES, "A page of " + part.name, "Write it with smaller pages");
        byte[] bytes = new byte[header.getCompressed_page_size()];
        if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
            throw part.damaged();
        }
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw part.damaged();
            }
        }
        return bytes;
    }

    private byte[] expand(byte[] stored, int from, int size) throws IOException {
        if (size == 0) {
            return new byte[0];
        }
        InputStream source = new ByteArrayInputStream(stored, from, stored.length - from);
        byte[] bytes = switch (chunk.getCodec().name()) {
            case "UNCOMPRESSED" -> from == 0 ? stored : source.readAllBytes();
            case "SNAPPY" -> expand(new SnappyDecompressor(), stored, from, size);
            case "ZSTD" -> expand(new ZstdDecompressor(), stored, from, size);
            case "LZ4_RAW" -> expand(new Lz4Decompressor(), stored, from, size);
            case "GZIP" -> drain(new GZIPInputStream(source), size);
            case "BROTLI" -> drain(new BrotliInputStream(source), size);
            default ->
                throw new InvalidInputException(part.name + " is compressed with Hadoop's " + chunk.getCodec()
                        + ", which cannot be read. Write it with snappy, zstd, gzip, brotli or lz4_raw.");
        };
        if (bytes.length != size) {
            throw part.damaged();
        }
        return bytes;
    }

    private byte[] expand(Decompressor codec, byte[] stored, int from, int size) {
        byte[] bytes = new byte[size];
        if (codec.decompress(stored, from, stored.length - from, bytes, 0, size) != size) {
            throw part.damaged();
        }
        return bytes;
    }

    /** Asks for one byte more, so that the stream reaches its end and checks its own sum. */
    private static byte[] drain(InputStream stream, int size) throws IOException {
        try (stream) {
            return stream.readNBytes(size + 1);
        }
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
