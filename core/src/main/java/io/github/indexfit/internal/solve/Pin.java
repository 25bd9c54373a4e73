package io.github.indexfit.internal.solve;

import io.github.indexfit.kernels.Kernels;

/** The penalty stiffness · (normal · δ)² on a step δ of the consecutive parameters from {@code at}. */
record Pin(int at, double[] normal, double stiffness) {
    double dot(double[] vector) {
        return Kernels.get().dot(normal, 0, vector, at, normal.length);
    }

    /** Adds factor · normal to a vector. */
    void addNormal(double factor, double[] out) {
        Kernels.get().axpy(factor, normal, 0, out, at, normal.length);
    }

    /** Adds the product of its matrix and a vector. */
    void addProduct(double[] vector, double[] out) {
        addNormal(stiffness * dot(vector), out);
    }
}
