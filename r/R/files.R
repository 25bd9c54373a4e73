read_text <- function(path) {
  bytes <- readBin(path, "raw", file.size(path))
  iconv(rawToChar(bytes[bytes != 0]), "UTF-8", "UTF-8", sub = "?")
}

# The engine keeps the working folder in which it started.
absolute_path <- function(path) {
  file.path(normalizePath(dirname(path), mustWork = FALSE), basename(path))
}

read_indexfit <- function(path) {
  if (!utils::file_test("-f", path)) {
    fail("Cannot read the model ", path, ": there is no such file. Check the path.")
  }
  file <- model_file(read_text(path))
  new_indexfit(file, run_json(c("show", absolute_path(path)), list(json = TRUE), file = file))
}

write_indexfit <- function(fit, path, format = c("model", "report", "onnx"), ...) {
  if (!inherits(fit, "indexfit")) {
    fail("fit must come from indexfit() or read_indexfit(). The path comes second.")
  }
  options <- list(output = absolute_path(path), ...)
  switch(
    match.arg(format),
    model = writeBin(charToRaw(fit$file$text), path),
    report = run(c("report", "model", "data"), options, fitted_table(fit), fit$file),
    onnx = run(c("export", "model"), options, file = fit$file)
  )
  invisible(fit)
}
