render_report <- function(fit, ..., test = FALSE, stability = FALSE, validation = FALSE) {
  file <- withr::local_tempfile(fileext = ".html")
  scheno_report(fit, file, ..., test = test, stability = stability, validation = validation)
  paste(readLines(file, encoding = "UTF-8"), collapse = "\n")
}

strip_images <- function(page) {
  gsub("base64,[^\"]*", "", page)
}

# The text of `tags`, without markup.
get_tag_text <- function(tags) {
  text <- gsub("<[^>]*>", " ", as.character(htmltools::tagList(tags)))
  trimws(gsub("\\s+", " ", text))
}

get_findings_text <- function(fit, food_web = NULL) {
  get_tag_text(build_findings_section(build_report_context(fit, food_web, threads = 1)))
}
