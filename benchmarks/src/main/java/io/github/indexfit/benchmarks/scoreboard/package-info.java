/** Success rates over many seeds and sizes. It uses only the public API, so it also runs against a release's jars. */
@NullMarked
package io.github.indexfit.benchmarks.scoreboard;

import org.jspecify.annotations.NullMarked;
