/** The one search: its stages, its race, its criterion and its thresholds. */
@NullMarked
package io.github.indexfit.internal.search;

import org.jspecify.annotations.NullMarked;
