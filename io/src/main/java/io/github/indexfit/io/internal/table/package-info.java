/** Turns the cells of any file into blocks of numbers: the roles and kinds of columns, and gaps. */
@NullMarked
package io.github.indexfit.io.internal.table;

import org.jspecify.annotations.NullMarked;
