data <- trial()
fit <- plain(size ~ dose + s(age), data)
expected <- predict(fit, data)

# It would take many minutes.
long_fit <- function() {
  wide <- list(x = matrix(stats::rnorm(2e6), ncol = 100))
  indexfit::indexfit(rowSums(sin(3 * x)) ~ x, wide, model = "network", terms = 500, threads = 1)
}

signal_soon <- function(name, pid) system(paste("(sleep 2; kill -s", name, pid, ")"), wait = FALSE)

test_that("a long table keeps its rows in order", {
  expect_close(predict(fit, data[rep(seq_len(nrow(data)), 100), ]), rep(expected, 100), 1e-12)
})

test_that("Ctrl-C ends a fit, and a saved fit works with the next engine", {
  skip_on_os("windows")
  path <- tempfile()
  saveRDS(fit, path)
  engine <- running_engine()
  signal_soon("INT", Sys.getpid())
  expect_equal(tryCatch(long_fit(), interrupt = function(condition) "interrupted"), "interrupted")
  expect_identical(predict(readRDS(path), data), expected)
  expect_false(engine$is_alive())
})

test_that("a crash is an error, and the engine comes back", {
  skip_on_os("windows")
  signal_soon("KILL", running_engine()$get_pid())
  expect_error(long_fit(), "The Java engine stopped", class = "indexfit_engine_error")
  expect_identical(predict(fit, data), expected)
})

test_that("forks have engines of their own", {
  skip_on_os("windows")
  engine <- running_engine()
  results <- parallel::mclapply(1:2, function(k) list(predict(fit, data), running_engine()$get_pid()), mc.cores = 2)
  expect_identical(lapply(results, `[[`, 1), list(expected, expected))
  expect_length(unique(c(engine$get_pid(), sapply(results, `[[`, 2))), 3)
  expect_true(engine$is_alive())
})

test_that("without Java, the error says what to install", {
  home <- Sys.getenv("JAVA_HOME")
  on.exit(Sys.setenv(JAVA_HOME = home))
  Sys.setenv(JAVA_HOME = tempdir())
  stop_engine()
  expect_error(predict(fit, data), "JDK 17 or later", class = "indexfit_engine_error")
})
