package io.github.indexfit.spark.internal.ml;

import io.github.indexfit.InvalidInputException;
import io.github.indexfit.io.internal.output.AtomicFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.SparkSession;

/** Small files on any file system that Spark can reach. */
public final class ClusterFiles {
    private final Configuration configuration;

    public ClusterFiles(SparkSession spark) {
        configuration = spark.sessionState().newHadoopConf();
    }

    public String read(String name) {
        Path path = new Path(name);
        try (InputStream in = path.getFileSystem(configuration).open(path)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw refusal("read", name, e);
        }
    }

    public boolean startsWith(URI file, String ascii) {
        Path path = new Path(file);
        try (InputStream in = path.getFileSystem(configuration).open(path)) {
            return Arrays.equals(in.readNBytes(ascii.length()), ascii.getBytes(StandardCharsets.US_ASCII));
        } catch (IOException e) {
            throw refusal("read", file.toString(), e);
        }
    }

    public FileMetaData parquetFooter(URI file) {
        try (ParquetFileReader reader =
                ParquetFileReader.open(HadoopInputFile.fromPath(new Path(file), configuration))) {
            return reader.getFileMetaData();
        } catch (IOException e) {
            throw refusal("read", file.toString(), e);
        }
    }

    /** The path in full, with its file system. */
    public URI locate(String name) {
        try {
            Path path = new Path(name);
            return path.getFileSystem(configuration).makeQualified(path).toUri();
        } catch (IOException | IllegalArgumentException e) {
            throw refusal("reach", name, e);
        }
    }

    /** Equal for two names of one file, even through a local symbolic link. */
    public String identity(URI file) {
        try {
            return "file".equals(file.getScheme()) ? new File(file.getPath()).getCanonicalPath() : file.toString();
        } catch (IOException e) {
            throw refusal("reach", file.toString(), e);
        }
    }

    /** Refuses a path that cannot be written, before any work is spent on its content. */
    public void checkWritable(String name) {
        Path path = new Path(locate(name));
        try {
            FileSystem files = path.getFileSystem(configuration);
            if (files instanceof LocalFileSystem local) {
                AtomicFile.checkWritable(local.pathToFile(path).toPath());
            } else if (files.exists(path) && files.getFileStatus(path).isDirectory()) {
                throw new InvalidInputException("Cannot write " + name + ": it is a folder. Give the name of a file.");
            }
        } catch (IOException e) {
            throw refusal("write", name, e);
        }
    }

    /** Writes beside the destination and renames, so that no part of a file is ever seen under its name. */
    public void write(String name, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Path path = new Path(locate(name));
        try {
            FileSystem files = path.getFileSystem(configuration);
            if (files instanceof LocalFileSystem local) {
                AtomicFile.write(local.pathToFile(path).toPath(), bytes);
                // A checksum of an earlier file would make Hadoop refuse this one.
                Files.deleteIfExists(
                        local.pathToFile(local.getChecksumFile(path)).toPath());
            } else {
                replace(files, path, bytes);
            }
        } catch (IOException e) {
            throw refusal("write", name, e);
        }
    }

    private static void replace(FileSystem files, Path path, byte[] bytes) throws IOException {
        Path draft = path.suffix("." + UUID.randomUUID() + ".tmp");
        try (OutputStream out = files.create(draft, false)) {
            out.write(bytes);
        } catch (IOException e) {
            files.delete(draft, false);
            throw e;
        }
        // Most file systems do not rename over a file.
        if (!files.rename(draft, path) && !(files.delete(path, false) && files.rename(draft, path))) {
            throw new IOException("the result is in " + draft + ", which could not be renamed");
        }
    }

    private static InvalidInputException refusal(String action, String name, Exception cause) {
        return new InvalidInputException(
                "Cannot " + action + " " + name + ": " + cause.getMessage() + ". Check the path.");
    }
}
