package io.github.indexfit.spark.internal.rows;

import io.github.indexfit.internal.data.Pass;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/**
 * Merges one partial result from each partition, in row order and within one job. Neighbours are merged on executors,
 * level by level, until few enough are left for the driver. The tree depends on the number of partitions alone, so the
 * timing of tasks cannot change the result, as it can in Spark's own {@code treeAggregate}.
 */
final class MergeTree {
    private MergeTree() {}

    /** The partial results are keyed by their partition's number, and {@linkplain #pack packed}. */
    static <A extends Serializable> A merge(JavaPairRDD<Integer, byte[]> partials, Pass<A> pass, int fanIn) {
        JavaPairRDD<Integer, byte[]> level = partials;
        while (level.getNumPartitions() > fanIn) {
            level = level.repartitionAndSortWithinPartitions(new Neighbours(level.getNumPartitions(), fanIn))
                    .mapPartitionsToPair(run -> List.of(
                                    new Tuple2<>(TaskContext.getPartitionId(), pack(fold(run, pass))))
                            .iterator());
        }
        try {
            return fold(level.collect().iterator(), pass);
        } finally {
            // This stops at the cached blocks, so the shuffles that made the user's table are left alone.
            RDD<?> last = level.rdd();
            InterruptibleJobs.cleanUp(() -> last.cleanShuffleDependencies(false));
        }
    }

    /** Java's serialization, whichever Spark is set to use, since Kryo cannot build records. */
    static byte[] pack(Serializable partial) {
        return SerializationUtils.serialize(partial);
    }

    private static <A extends Serializable> A fold(Iterator<Tuple2<Integer, byte[]>> run, Pass<A> pass) {
        A total = run.hasNext() ? unpack(run.next()._2(), pass) : pass.start();
        while (run.hasNext()) {
            pass.merge(total, unpack(run.next()._2(), pass));
        }
        return total;
    }

    @SuppressWarnings("unchecked") // The bytes were packed from a result of this pass.
    private static <A extends Serializable> A unpack(byte[] bytes, Pass<A> pass) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return (A) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(
                    "Cannot read a partial result of " + pass.getClass().getName(), e);
        }
    }

    /** Sends each run of {@code fanIn} successive keys to one partition. */
    private static final class Neighbours extends Partitioner {
        private static final long serialVersionUID = 1L;

        private final int keys;
        private final int fanIn;

        Neighbours(int keys, int fanIn) {
            this.keys = keys;
            this.fanIn = fanIn;
        }

        @Override
        public int numPartitions() {
            return (keys + fanIn - 1) / fanIn;
        }

        @Override
        public int getPartition(Object key) {
            return (Integer) key / fanIn;
        }
    }
}
