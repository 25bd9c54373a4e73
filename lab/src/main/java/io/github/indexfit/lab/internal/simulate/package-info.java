/** Planted models, the rows that they generate, and adversaries that corrupt the labels. */
@NullMarked
package io.github.indexfit.lab.internal.simulate;

import org.jspecify.annotations.NullMarked;
