package io.github.indexfit.io.internal.table;

import io.github.indexfit.internal.data.Block;
import java.util.List;

/**
 * Consecutive rows to be scored, valid until the consumer returns.
 *
 * @param block the features and any offsets; its labels are 0, and so are the features of a row that cannot be scored.
 *     A gap is NaN where the model imputes.
 * @param scorable for each row, whether it has all that the model needs
 * @param copiedNames the copied columns' names, as the file spells them
 * @param copied for each row, the text of the copied columns
 */
public record Batch(Block block, boolean[] scorable, List<String> copiedNames, String[][] copied) {}
