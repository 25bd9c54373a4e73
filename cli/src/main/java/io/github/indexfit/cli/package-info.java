/** The entry point of the command line. Its commands and flags are promised; its classes are not. */
@NullMarked
package io.github.indexfit.cli;

import org.jspecify.annotations.NullMarked;
