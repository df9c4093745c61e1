# HTML builders. All text is escaped by htmltools.

# The tag by which check_report_file() recognises a report.
report_generator_tag <- '<meta name="generator" content="scheno">'

build_tag <- function(name, ...) {
  htmltools::tag(name, list(...))
}

render_html_page <- function(title, body) {
  enc2utf8(c(
    "<!DOCTYPE html>", '<html lang="en">', "<head>", '<meta charset="utf-8">', report_generator_tag,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    paste(
      '<meta http-equiv="Content-Security-Policy"',
      "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">"
    ),
    as.character(build_tag("title", title)),
    "<style>", readLines(system.file("report.css", package = "scheno")), "</style>", "</head>",
    as.character(build_tag("body", body)), "</html>"
  ))
}

# Joins the strings in `...` with spaces, after an optional bold `heading`.
build_paragraph <- function(..., heading = NULL, class = NULL) {
  text <- paste(c(...), collapse = " ")
  build_tag("p", class = class, if (!is.null(heading)) build_tag("b", heading), text)
}

# Embeds `plot` as a PNG data URI. `height` and `width` are in inches.
build_plot_image <- function(plot, height, width = 7, dpi = 200) {
  file <- withr::local_tempfile(fileext = ".png")
  ggplot2::ggsave(file, plot, width = width, height = height, dpi = dpi)
  build_tag(
    "img",
    src = base64enc::dataURI(file = file, mime = "image/png"),
    alt = gsub("\n", " ", paste(plot$labels$title, plot$labels$subtitle)),
    width = width * dpi, height = round(height * dpi)
  )
}

# Shows the first `visible_rows` of `rows`, and collapses the others if there are at least
# `min_collapsed_rows`. `max_rows` keeps the file small enough for e-mail.
build_collapsible_table <- function(rows, visible_rows = 20, max_rows = 2000,
                                    min_collapsed_rows = 6) {
  row_count <- nrow(rows)
  if (row_count < visible_rows + min_collapsed_rows) {
    return(if (row_count > 0) build_html_table(rows))
  }
  last_row <- min(row_count, max_rows)
  htmltools::tagList(
    build_html_table(rows[seq_len(visible_rows), , drop = FALSE]),
    build_tag(
      "details", build_tag("summary", paste(format_count(last_row - visible_rows), "more rows")),
      build_html_table(rows[(visible_rows + 1):last_row, , drop = FALSE]),
      if (row_count > max_rows) {
        omitted_count <- row_count - max_rows
        build_paragraph("The last", format_count(omitted_count), "are left out.", class = "note")
      }
    )
  )
}

# Vectorised by column, since one htmltools tag for each cell takes seconds on a large graph.
# Numeric and "AsIs" columns are right-aligned.
build_html_table <- function(rows) {
  format_cells <- function(tag, text, column) {
    class <- if (is.numeric(column) || inherits(column, "AsIs")) ' class="number"'
    paste0("<", tag, class, ">", htmltools::htmlEscape(enc2utf8(text)), "</", tag, ">")
  }
  cells <- lapply(rows, function(column) {
    text <- if (is.integer(column)) format_count(column) else as.character(column)
    format_cells("td", replace(text, is.na(column), ""), column)
  })
  header <- paste(unlist(Map(format_cells, "th", names(rows), rows)), collapse = "")
  body <- paste0("<tr>", do.call(paste0, unname(cells)), "</tr>", collapse = "\n")
  build_tag("div", class = "table", build_tag(
    "table",
    build_tag("thead", build_tag("tr", htmltools::HTML(header))),
    build_tag("tbody", htmltools::HTML(body))
  ))
}

# Returns "AsIs" text, which build_html_table() right-aligns.
format_report_percent <- function(fraction) {
  text <- ifelse(fraction > 0 & fraction < 0.005, "<1%", paste0(round(100 * fraction), "%"))
  I(replace(text, is.na(fraction), NA))
}
