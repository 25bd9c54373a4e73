/** Excel workbooks. */
@NullMarked
package io.github.indexfit.io.internal.xlsx;

import org.jspecify.annotations.NullMarked;
