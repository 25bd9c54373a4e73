/** The commands. */
@NullMarked
package io.github.indexfit.cli.internal.command;

import org.jspecify.annotations.NullMarked;
