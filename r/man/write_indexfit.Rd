\name{write_indexfit}
\alias{write_indexfit}
\alias{read_indexfit}
\title{Model files, reports and ONNX}
\description{
Python, Java and the command line share the model file. It holds neither the formula nor the rows, so a model that is
read from it finds its columns by name: one that was fitted on \code{log(x)} needs a column named \code{"log(x)"}.
}
\usage{
write_indexfit(fit, path, format = c("model", "report", "onnx"), ...)
read_indexfit(path)
}
\arguments{
  \item{fit}{a fit.}
  \item{path}{a file.}
  \item{format}{the model file, the HTML report on the fitted rows, or ONNX.}
  \item{\dots}{options of the commands \code{indexfit report} and \code{indexfit export}, such as \code{columns = TRUE}.}
}
\value{The fit; invisibly from \code{write_indexfit}.}
