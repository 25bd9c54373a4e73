# Fits ppr with its defaults: ppr.R TRAIN.npy TEST.npy TERMS
# Prints the seconds of the call, its threads, 1 - R^2 on the test rows, and the directions.

# Reads version 1.0 with row-major doubles, which is what the benchmark writes.
read_npy <- function(path) {
  con <- file(path, "rb")
  on.exit(close(con))
  readBin(con, "raw", 8)
  header <- readChar(con, readBin(con, "integer", size = 2, endian = "little"), useBytes = TRUE)
  shape <- as.integer(strsplit(sub(".*\\((.*)\\).*", "\\1", header), ",")[[1]])
  cells <- matrix(readBin(con, "double", prod(shape), endian = "little"), shape[1], byrow = TRUE)
  list(x = cells[, -shape[2]], y = cells[, shape[2]])
}

arguments <- commandArgs(trailingOnly = TRUE)
train <- read_npy(arguments[1])
test <- read_npy(arguments[2])
seconds <- system.time(fit <- ppr(train$x, train$y, nterms = as.integer(arguments[3])))[["elapsed"]]
error <- mean((predict(fit, test$x) - test$y)^2) / mean((test$y - mean(test$y))^2)
cat(sprintf("%.17g", c(seconds, 1, error, fit$alpha)))
