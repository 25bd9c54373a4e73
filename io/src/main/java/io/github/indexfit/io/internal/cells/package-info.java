/** What all formats share: a grid of cells, the spelling of numbers and gaps, and the layout of a sheet. */
@NullMarked
package io.github.indexfit.io.internal.cells;

import org.jspecify.annotations.NullMarked;
