# Runs lintr on the package, its tests, bench/ and tools/.
suppressPackageStartupMessages(library(testthat))

# lintr does not read the files that tests and benchmarks source, so their names are stubbed.
stubs <- attach(NULL, name = "stubs")
for (file in Sys.glob(c("tests/testthat/helper-*.R", "bench/*common.R"))) {
  for (code in parse(file)) {
    if (identical(code[[1]], quote(`<-`))) assign(format(code[[2]]), function(...) NULL, stubs)
  }
}

scripts <- Sys.glob(c("bench/*.R", "tools/*.R"))
lint_lists <- c(list(lintr::lint_package()), lapply(scripts, lintr::lint))
for (lints in lint_lists[lengths(lint_lists) > 0]) print(lints)
quit(status = as.integer(sum(lengths(lint_lists)) > 0))
