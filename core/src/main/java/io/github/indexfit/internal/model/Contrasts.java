package io.github.indexfit.internal.model;

import java.io.Serializable;
import java.util.List;

/** Contrasts with their joint covariance, which has a row for each or is empty. */
public record Contrasts(List<Contrast> list, CovarianceRoot covariance) implements Serializable {
    public static final Contrasts NONE = new Contrasts(List.of(), CovarianceRoot.NONE);
}
