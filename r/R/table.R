# A table for the engine is a named list of equally long vectors: numbers, factors, texts or logicals.

chunk_cells <- 2^14

# Logicals travel as text, which the engine reads as true and false. Texts are factors, as in glm.
as_table <- function(columns) {
  lapply(columns, function(values) {
    if (is.logical(values) && !all(is.na(values))) {
      structure(factor(values), text = TRUE)
    } else if (is.factor(values) || is.character(values)) {
      factor(values)
    } else if (is.complex(values) || is.list(values) || !is.null(dim(values))) {
      fail("A column holds complex numbers, a list or a matrix. Give it as real numbers, text or a factor.")
    } else {
      as.double(values)
    }
  })
}

table_layout <- function(table) {
  if (is.null(table)) {
    return(NULL)
  }
  coded <- lapply(unname(which(vapply(table, nlevels, 0L) > 0)), function(k) {
    list(position = k - 1L, levels = I(levels(table[[k]])), factor = is.null(attr(table[[k]], "text")))
  })
  list(name = "data", rows = length(table[[1]]), names = I(names(table)), coded = coded)
}

send_rows <- function(table, send) {
  rows <- max(0, lengths(table))
  numbers <- lapply(unname(table), function(values) if (is.factor(values)) as.integer(values) - 1 else values)
  step <- max(16, chunk_cells %/% max(1, length(table)))
  for (first in seq(0, by = step, length.out = ceiling(rows / step))) {
    chunk <- do.call(rbind, lapply(numbers, `[`, (first + 1):min(rows, first + step)))
    send(writeBin(as.vector(chunk), raw(), endian = "little"))
  }
}
