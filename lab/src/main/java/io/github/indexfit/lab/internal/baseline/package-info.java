/** The rival methods for a single index, and one way to run any method. */
@NullMarked
package io.github.indexfit.lab.internal.baseline;

import org.jspecify.annotations.NullMarked;
