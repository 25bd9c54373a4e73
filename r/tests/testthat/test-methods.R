data <- trial()
fit <- plain(size ~ dose + site, data)
reference <- lm(size ~ dose + site, data)

test_that("the covariance is the sandwich HC3, and intervals follow from it", {
  x <- model.matrix(reference)
  bread <- solve(crossprod(x))
  sandwich <- bread %*% crossprod(x * residuals(reference) / (1 - hatvalues(reference))) %*% bread
  expect_close(vcov(fit), sandwich)
  expect_close(coef(summary(fit))[, "Std. Error"], sqrt(diag(sandwich)))
  ends <- confint(fit, "dose", level = 0.8)
  expect_equal(dimnames(ends), list("dose", c("10 %", "90 %")))
  expect_close((ends - coef(reference)[["dose"]]) / sqrt(sandwich[2, 2]), qnorm(c(0.1, 0.9)), 0.02)
})

test_that("intervals for predictions are near lm's", {
  for (interval in c("confidence", "prediction")) {
    ours <- predict(fit, data[1:20, ], interval = interval, level = 0.8)
    theirs <- predict(reference, data[1:20, ], interval = interval, level = 0.8)
    expect_equal(dimnames(ours), dimnames(theirs))
    expect_close(mean(ours[, "upr"] - ours[, "lwr"]) / mean(theirs[, "upr"] - theirs[, "lwr"]), 1, 0.15)
  }
})

test_that("gradients are slopes, and an unseen level gets NA unless it is averaged", {
  expect_close(predict(fit, data[1:2, ], "gradient")[, "dose"], rep(coef(reference)[["dose"]], 2))
  new <- data.frame(dose = 0, site = "west")
  expect_message(expect_equal(predict(fit, new), c(`1` = NA_real_)), "did not see: \"west\"")
  average <- mean(predict(reference, transform(data, dose = 0)))
  expect_message(expect_close(predict(fit, new, unseen = "average"), average), "average level")
})

test_that("anova tests columns, and compares plain fits as glm does", {
  expect_equal(anova(plain(size ~ dose + age, data))$`Pr(>F)` < 0.01, c(TRUE, FALSE))
  smaller <- update(fit, . ~ . - site)
  expect_close(anova(smaller, fit, test = "F")$F, anova(update(reference, . ~ . - site), reference)$F)
  expect_error(anova(smaller, suppressWarnings(update(fit, shrink = "auto")), test = "F"), "only for plain GLMs")
  expect_error(anova(fit, plain(size ~ dose, data[-1, ])), "cannot be compared")
})

test_that("broom's tables have the usual columns", {
  logistic <- plain(cured ~ dose, data, binomial)
  tidied <- generics::tidy(logistic, conf.int = TRUE, exponentiate = TRUE)
  expect_named(tidied, c("term", "estimate", "std.error", "statistic", "p.value", "conf.low", "conf.high"))
  expect_close(tidied$estimate, exp(coef(glm(cured ~ dose, binomial, data))))
  expect_close(generics::glance(fit)$r.squared, summary(reference)$r.squared)
  expect_close(generics::augment(fit)$.resid, residuals(reference))
  expect_named(
    generics::augment(fit, newdata = data[1, ], interval = "confidence"),
    c(names(data), ".fitted", ".lower", ".upper")
  )
})

test_that("a learned link has effects, and finds the planted direction", {
  data$size <- (data$dose - data$years + 3)^2
  curved <- suppressWarnings(indexfit(size ~ dose + years + age, data))
  expect_close(abs(coef(curved, "weights")), c(1, 1, 0) / sqrt(2), 0.01)
  expect_output(print(curved), "Mean effects")
  expect_output(print(summary(curved)), "Columns by importance")
  expect_error(generics::tidy(curved, exponentiate = TRUE), "no ratios")
})

test_that("plot draws the dependence on each column, and restores the device's settings", {
  pdf(NULL)
  on.exit(dev.off())
  before <- par("mfrow", "mar")
  panels <- plot(fit, c("importance", "links", "dependence"))
  expect_equal(vapply(panels, `[[`, "", "title"), c("Importance", "Index", "dose", "site"))
  expect_close(panels[[4]]$values[-1] - panels[[4]]$values[1], coef(reference)[3:4])
  expect_equal(par("mfrow", "mar"), before)
})

test_that("a model file, a report and ONNX are written", {
  path <- tempfile()
  write_indexfit(fit, path)
  expect_identical(predict(read_indexfit(path), data), predict(fit, data))
  expect_error(residuals(read_indexfit(path)), "holds no rows")
  write_indexfit(fit, path, "onnx", columns = TRUE)
  expect_length(grepRaw("site", readBin(path, "raw", 1e5)), 1)
  write_indexfit(fit, path, "report")
  expect_match(readLines(path, warn = FALSE), "<svg", all = FALSE)
  expect_error(read_indexfit(path), "Cannot read the model")
})

test_that("a doubtful fit warns", {
  expect_warning(indexfit(age ~ dose, data), "better than a constant", class = "indexfit_warning")
})
