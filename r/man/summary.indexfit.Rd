\name{summary.indexfit}
\alias{summary.indexfit}
\alias{print.indexfit}
\alias{print.summary.indexfit}
\alias{coef.indexfit}
\alias{vcov.indexfit}
\alias{confint.indexfit}
\alias{logLik.indexfit}
\alias{nobs.indexfit}
\alias{deviance.indexfit}
\alias{anova.indexfit}
\alias{plot.indexfit}
\alias{tidy.indexfit}
\alias{glance.indexfit}
\title{Estimates, tests and plots of an index model}
\description{
Standard errors are sandwich errors, so they allow for uneven noise and overdispersion, and differ from \code{glm}'s.
They take the chosen features and terms as given.
}
\usage{
\method{summary}{indexfit}(object, ...)
\method{print}{indexfit}(x, digits = max(3, getOption("digits") - 3), ...)
\method{coef}{indexfit}(object, type = NULL, ...)
\method{vcov}{indexfit}(object, type = NULL, ...)
\method{confint}{indexfit}(object, parm, level = 0.95, type = NULL, ...)
\method{logLik}{indexfit}(object, ...)
\method{anova}{indexfit}(object, ..., test = NULL)
\method{plot}{indexfit}(x, which = c("importance", "links"), response = NULL, ...)
\method{tidy}{indexfit}(x, conf.int = FALSE, conf.level = 0.95, exponentiate = FALSE, type = NULL, ...)
\method{glance}{indexfit}(x, ...)
}
\arguments{
  \item{object, x}{a fit.}
  \item{digits}{significant digits.}
  \item{type}{\code{"effects"} are mean changes in the prediction. \code{"coefficients"} are those of straight terms, on
    the scale of the linear predictor, and are the default if the whole model is straight. \code{coef} also takes
    \code{"weights"}, for the directions.}
  \item{parm}{names or positions of estimates.}
  \item{level, conf.level}{the level of the intervals.}
  \item{conf.int}{whether to add intervals.}
  \item{exponentiate}{whether to give coefficients as odds or rate ratios.}
  \item{test}{\code{"Chisq"} or \code{"F"}, between nested fits with \code{link = "z"} and \code{shrink = "none"}.}
  \item{which}{any of \code{"importance"}, \code{"links"} and \code{"dependence"}.}
  \item{response}{which of several responses or classes has its dependence drawn; by default, the first.}
  \item{\dots}{for \code{anova}, further fits of the same rows; otherwise unused.}
}
\value{
What the generics usually give. \code{anova} of one fit gives each column's importance and Wald test. The degrees of
freedom of \code{logLik} are effective ones. \code{plot} returns the plotted numbers, invisibly.

With several responses or classes, estimates are named \code{response:term}, and \code{tidy} has a column \code{response}.
}
