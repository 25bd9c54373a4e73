package io.github.indexfit.report.internal.aggregate;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The rows with the least keys seen so far. Ties go to the earlier line, so the order of arrival does not matter. */
final class SmallestKeys implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int capacity;
    private final PriorityQueue<Entry> worstFirst = new PriorityQueue<>(Comparator.<Entry>reverseOrder());

    /** One row, with the values that are kept of it. */
    record Entry(double key, long line, double[] values) implements Comparable<Entry>, Serializable {
        @Override
        public int compareTo(Entry other) {
            return key == other.key ? Long.compare(line, other.line) : Double.compare(key, other.key);
        }
    }

    SmallestKeys(int capacity) {
        this.capacity = capacity;
    }

    /** Copies row i of the columns if it makes the list. */
    void offer(double key, long line, double[][] columns, int i) {
        if (admits(key)) {
            double[] values = new double[columns.length];
            Arrays.setAll(values, variable -> columns[variable][i]);
            add(new Entry(key, line, values));
        }
    }

    /** Whether a row with this key may make the list. */
    boolean admits(double key) {
        return worstFirst.size() < capacity || key <= worstFirst.element().key();
    }

    void merge(SmallestKeys other) {
        other.worstFirst.forEach(this::add);
    }

    List<Entry> sorted() {
        return worstFirst.stream().sorted().toList();
    }

    void add(Entry entry) {
        worstFirst.add(entry);
        if (worstFirst.size() > capacity) {
            worstFirst.remove();
        }
    }
}
