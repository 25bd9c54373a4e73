/** A report of a model on labelled rows, as one HTML page. */
@NullMarked
package io.github.indexfit.report;

import org.jspecify.annotations.NullMarked;
