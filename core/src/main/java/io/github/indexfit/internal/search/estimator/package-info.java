/** The default estimators, as lists of generators and moves. */
@NullMarked
package io.github.indexfit.internal.search.estimator;

import org.jspecify.annotations.NullMarked;
