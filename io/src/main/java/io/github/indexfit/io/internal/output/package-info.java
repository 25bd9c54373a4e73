/** Files that appear whole or not at all, and CSV that is safe to open in a spreadsheet. */
@NullMarked
package io.github.indexfit.io.internal.output;

import org.jspecify.annotations.NullMarked;
