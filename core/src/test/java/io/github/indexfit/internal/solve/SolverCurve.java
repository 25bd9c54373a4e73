package io.github.indexfit.internal.solve;

import io.github.indexfit.internal.expression.Formula;
import io.github.indexfit.internal.term.Curve;
import io.github.indexfit.internal.term.Notation;
import java.util.List;
import java.util.Map;

/** A curve that tests only solve for, and never save or show. */
interface SolverCurve extends Curve {
    @Override
    default String name() {
        return getClass().getSimpleName();
    }

    @Override
    default Curve rescaled(double factor, double scale, double shift) {
        throw new UnsupportedOperationException();
    }

    @Override
    default Curve mirrored() {
        throw new UnsupportedOperationException();
    }

    @Override
    default List<Map.Entry<String, Object>> fields() {
        throw new UnsupportedOperationException();
    }

    @Override
    default <T> T formula(Formula<T> formula, T z) {
        throw new UnsupportedOperationException();
    }

    @Override
    default String text(Notation notation, double constant) {
        return name();
    }
}
