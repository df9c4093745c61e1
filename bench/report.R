# Times each step from read_web() to scheno_report(), with default settings.
# Usage: Rscript bench/report.R WEB_FILE [REPORT.html]
source("bench/common.R")

web_file <- get_argument(1, "WEB_FILE")
report_file <- get_argument(2, "REPORT.html", tempfile(fileext = ".html"))

rows <- list()
measure_step <- function(step, value) {
  rows[[step]] <<- data.frame(step, seconds = round(system.time(value)[["elapsed"]], 2))
  invisible(value)
}

set.seed(1)
web <- measure_step("read_web()", read_web(web_file))
fit <- measure_step("scheno()", scheno(web))
# scheno_report() makes these three calls if their results are not supplied.
test <- measure_step("scheno_test(times = 19)", scheno_test(fit, times = 19))
stability <- measure_step("scheno_stability(times = 3)", scheno_stability(fit, times = 3))
validation <- measure_step("scheno_validate()", scheno_validate(fit))
measure_step("scheno_report()", scheno_report(
  fit, report_file, test = test, stability = stability, validation = validation
))
total_seconds <- sum(sapply(rows, `[[`, "seconds"))
print_table(c(rows, list(data.frame(step = "total", seconds = total_seconds))))

cat("\nThe report has", round(file.size(report_file) / 1e6, 1), "MB. Steps, timed separately:\n")
rows <- list()
measure_step("scheno_roles()", scheno_roles(fit))
measure_step("scheno_anomalies()", scheno_anomalies(fit))
for (type in c("overlay", "matrix", "roles", "species")) {
  measure_step(paste("plot:", type), ggplot2::ggsave(
    tempfile(fileext = ".png"), ggplot2::autoplot(fit, type),
    width = 7, height = 6, dpi = 200
  ))
}
print_table(rows)
