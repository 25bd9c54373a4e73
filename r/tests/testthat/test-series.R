test_that("lags are shifted columns, and neither a gap nor a new group is bridged", {
  data <- trial()
  data$run <- rep(1:4, each = 100)
  data$size[50] <- NA
  before <- function(values) replace(c(NA, values[-400]), c(51, 101, 201, 301), NA)
  reference <- lm(size ~ dose + before(dose) + before(size), data, na.action = na.exclude)
  fit <- suppressMessages(plain(size ~ dose, data, lags = c(2, size = 1), group = run))
  expect_close(coef(fit), coef(reference))
  expect_close(residuals(fit), residuals(reference))
  expect_close(suppressMessages(predict(fit, data[99:102, ])), c(NA, fitted(reference)[100:102]))
  expect_error(predict(fit, data[1:5, c("dose", "run")]), "needs earlier values of its target")
  expect_error(plain(size ~ dose, data, lags = 2, na.action = na.omit), "would join the series")
})

test_that("a shape finds smooth weights that few rows would hide", {
  set.seed(1)
  bump <- as.vector(outer(sinpi(1:12 / 13)^2, sinpi(1:8 / 9)^2))
  x <- matrix(rnorm(80 * 96), 80)
  y <- drop(x %*% bump) + rnorm(80)
  fit <- suppressWarnings(indexfit(y ~ x, link = "z", shape = c(8, 12)))
  expect_equal(fit$summary$options$shape, "8x12")
  expect_gt(sum(coef(fit, "weights") * bump) / sqrt(sum(bump^2)), 0.97)
})
