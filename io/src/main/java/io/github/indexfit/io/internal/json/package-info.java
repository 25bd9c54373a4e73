/** JSON as a tree of plain values: reading within limits, writing, and a checksum that ignores layout. */
@NullMarked
package io.github.indexfit.io.internal.json;

import org.jspecify.annotations.NullMarked;
