data <- trial()
data$age[3] <- NA

test_that("several responses give lm's fit", {
  formula <- cbind(size, log(years)) ~ dose + age
  reference <- lm(formula, data, na.action = na.exclude)
  fit <- plain(formula, data, na.action = na.exclude)
  expect_close(coef(fit), as.vector(coef(reference)))
  expect_equal(names(coef(fit))[c(1, 5)], c("size:(Intercept)", "log(years):dose"))
  expect_equal(rownames(vcov(fit)), rownames(confint(fit)))
  expect_close(fitted(fit), fitted(reference))
  expect_close(residuals(fit), residuals(reference))
  expect_close(deviance(fit), sum(residuals(reference)^2, na.rm = TRUE))
  expect_error(anova(fit, fit, test = "F"), "Several responses have no test")

  ends <- asplit(predict(fit, data[1:2, ], interval = "confidence"), 3)[["log(years)"]]
  expect_close(ends, predict(lm(log(years) ~ dose + age, data), data[1:2, ], interval = "confidence"), 0.01)
  expect_equal(generics::tidy(fit)$response, rep(c("size", "log(years)"), each = 3))
  expect_equal(generics::tidy(fit)$term, rep(rownames(coef(reference)), 2))
  added <- generics::augment(fit, data, interval = "prediction")
  expect_close(added$.fitted.size + added$.resid.size, replace(data$size, 3, NA))
  expect_close(mean(added$.lower.size < data$size & data$size < added$.upper.size, na.rm = TRUE), 0.95, 0.04)
})

test_that("classes on one factor get the shares of their table", {
  data$grade <- cut(data$size, c(-Inf, -0.2, 0.3, Inf), c("low", "mid", "high"))
  counts <- table(data$smoker, data$grade)
  shares <- unclass(prop.table(counts, 1))
  fit <- plain(grade ~ smoker, data, "multinomial")
  new <- data.frame(smoker = c(FALSE, TRUE))
  expect_close(predict(fit, new), shares)
  expect_equal(colnames(predict(fit, new)), levels(data$grade))
  expect_close(predict(fit, new, "link"), log(shares[, -1] / shares[, 1]), 1e-3)
  expect_equal(unname(predict(fit, new, "class")), factor(max.col(shares), 1:3, levels(data$grade)))
  expect_close(coef(fit)[["mid:(Intercept)"]], log(counts[1, "mid"] / counts[1, "low"]), 1e-3)
  expect_close(deviance(fit), -2 * sum(counts * log(shares)))
  expect_close(AIC(fit), deviance(fit) + 2 * 4)
  expect_close(residuals(fit, "response"), diag(3)[data$grade, ] - shares[1 + data$smoker, ])
  expect_close(generics::augment(fit)$.fitted.high, shares[1 + data$smoker, "high"])
  wider <- update(fit, . ~ . + dose)
  fall <- deviance(fit) - deviance(wider)
  expect_close(log(anova(fit, wider, test = "Chisq")[2, "Pr(>Chi)"]), log(pchisq(fall, 2, lower.tail = FALSE)))
  expect_error(predict(fit, new, "link", "confidence"), "have no interval")

  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  expect_close(plot(fit, "dependence", response = "high")[[1]]$values, shares[, "high"])
})
