/** What all commands share: their syntax, their arguments and the terminal. */
@NullMarked
package io.github.indexfit.cli.internal.shell;

import org.jspecify.annotations.NullMarked;
