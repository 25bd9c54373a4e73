package io.github.indexfit.lab.internal.score;

import java.util.Arrays;

/** The Hungarian method, by shortest augmenting paths in O(n³) time. */
final class Assignment {
    private final double[][] cost;
    private final int size;
    private final double[] rowPotential;
    private final double[] columnPotential;
    /** The row that holds each column, or −1. The extra last column holds the row being placed. */
    private final int[] holder;

    private Assignment(double[][] cost) {
        this.cost = cost;
        size = cost.length;
        rowPotential = new double[size];
        columnPotential = new double[size + 1];
        holder = new int[size + 1];
        Arrays.fill(holder, -1);
    }

    /** For each column of a square matrix of finite costs, its row in a matching of least total cost. */
    static int[] cheapest(double[][] cost) {
        Assignment assignment = new Assignment(cost);
        for (int row = 0; row < cost.length; row++) {
            assignment.place(row);
        }
        return Arrays.copyOf(assignment.holder, cost.length);
    }

    private void place(int row) {
        double[] distance = new double[size];
        Arrays.fill(distance, Double.POSITIVE_INFINITY);
        int[] reachedFrom = new int[size];
        boolean[] visited = new boolean[size + 1];
        holder[size] = row;
        int column = size;
        while (holder[column] >= 0) {
            visited[column] = true;
            int from = holder[column];
            int nearest = -1;
            for (int c = 0; c < size; c++) {
                double reduced = cost[from][c] - rowPotential[from] - columnPotential[c];
                if (!visited[c] && reduced < distance[c]) {
                    distance[c] = reduced;
                    reachedFrom[c] = column;
                }
                if (!visited[c] && (nearest < 0 || distance[c] < distance[nearest])) {
                    nearest = c;
                }
            }
            double step = distance[nearest];
            for (int c = 0; c <= size; c++) {
                if (visited[c]) {
                    rowPotential[holder[c]] += step;
                    columnPotential[c] -= step;
                } else {
                    distance[c] -= step;
                }
            }
            column = nearest;
        }
        for (; column != size; column = reachedFrom[column]) {
            holder[column] = holder[reachedFrom[column]];
        }
    }
}
