/** How a table's levels and gaps become the features of a fit, and how a fitted model returns to the table's. */
@NullMarked
package io.github.indexfit.internal.coding;

import org.jspecify.annotations.NullMarked;
