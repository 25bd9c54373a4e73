/** Expectation propagation with one shared variance, for measurements z = A x that are each seen through a channel. */
@NullMarked
package io.github.indexfit.internal.propagation;

import org.jspecify.annotations.NullMarked;
