/** Passes that reduce any number of rows to what the report draws. */
@NullMarked
package io.github.indexfit.report.internal.aggregate;

import org.jspecify.annotations.NullMarked;
