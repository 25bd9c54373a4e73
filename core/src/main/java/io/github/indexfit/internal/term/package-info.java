/** The terms of a model: one class for each kind of curve, and the only place that tells them apart. */
@NullMarked
package io.github.indexfit.internal.term;

import org.jspecify.annotations.NullMarked;
