test_that("the report is one file with every section, and escapes vertex names", {
  set.seed(1)
  web <- make_meadow_fit()$graph
  markup_names <- c(
    "<b>hare</b>", "</td><script>alert(1)</script>", "\"owl\" onload='x' &amp; \u00e9"
  )
  web <- igraph::set_vertex_attr(web, "name", c("hare", "fox", "owl"), markup_names)
  fit <- scheno(web, max_flips = 2, can_add = function(from, to) from$name < "zzz")
  devices <- grDevices::dev.list()
  page <- render_report(fit, title = "<i>Meadow</i>", test = TRUE, stability = TRUE)
  expect_identical(grDevices::dev.list(), devices)
  expect_length(gregexpr("src=\"data:image/png;base64,iVBORw0KGgo", page)[[1]], 5)

  page <- strip_images(page)
  for (heading in c("Findings", "Schema and noise", "Roles", "Suspect links", "Chance", "Method")) {
    expect_match(page, paste0("<h2>", heading, "</h2>"))
  }
  expect_false(grepl("(src|href)=\"(?!data:|#)|url\\(|@import", page, perl = TRUE))
  expect_false(grepl("<script|<b>hare|<i>|\"owl\" onload[^<]*/>", page))
  escaped <- c(htmltools::htmlEscape(markup_names), "<h1>&lt;i&gt;Meadow", "from$name &lt; \"zzz\"")
  for (text in escaped) {
    expect_match(page, text, fixed = TRUE)
  }
  expected <- c("19 null graphs", "repeated 9 times", "arXiv:2404.13489", format_bits(fit$score))
  for (text in expected) {
    expect_match(page, text, fixed = TRUE)
  }
})

test_that("the findings state the fit's numbers", {
  text <- get_findings_text(make_meadow_fit())
  expect_match(text, "give 6 roles. Changing 2 links leaves 3. In all, 7 species share a role")
  expect_match(text, "largest role has 3 members: vole, rabbit, hare")
  expect_match(text, "predicted that hare eats clover")
  expect_match(text, "This was not tested")
  expect_no_match(text, "too little symmetry")
})

test_that("the report warns of low symmetry, and uses food web terms only for a food web", {
  text <- get_findings_text(make_fit_with_flips(igraph::make_graph("Frucht")))
  expect_match(text, "too little symmetry for the method to help.*saves 0% of the schema's links")
  expect_no_match(text, "eats|species")
  expect_no_match(get_findings_text(make_meadow_fit(), food_web = FALSE), "eats|species")
})

test_that("the finding on chance depends on the p-value and the null scores", {
  get_finding <- function(score, nulls) {
    make_terms <- function(score) data.frame(score, own_symmetry = 1, gain = score - 1)
    p_value <- (1 + sum(nulls >= score)) / (length(nulls) + 1)
    test <- list(
      p_value = p_value, observed = make_terms(score), nulls = make_terms(nulls), null = "degree"
    )
    paste(format_test_finding(test), collapse = " ")
  }
  expect_match(get_finding(30, 1:19), "^Yes.*10.00 on average, and none is as high [(]p = 0.05[)]")
  expect_match(get_finding(18, 1:19), "^The test does not show it.*2 are as high [(]p = 0.15[)]")
  expect_match(get_finding(30, 1:4), "^There are too few")
})

test_that("a long table is collapsed, and counts the omitted rows", {
  rows <- data.frame(n = 1:30)
  table <- as.character(build_collapsible_table(rows, visible_rows = 3, max_rows = 10))
  text <- get_tag_text(htmltools::HTML(table))
  expect_equal(text, "n 1 2 3 7 more rows n 4 5 6 7 8 9 10 The last 20 are left out.")
  expect_equal(unclass(format_report_percent(c(0, 0.001, 0.5, NA))), c("0%", "<1%", "50%", NA))
})

test_that("a table is collapsed only if that hides at least 6 rows", {
  render_table <- function(row_count) {
    as.character(build_collapsible_table(data.frame(n = seq_len(row_count)), visible_rows = 3))
  }
  expect_no_match(render_table(8), "<details>")
  expect_match(render_table(9), "6 more rows")
})

test_that("graphs without links, and the genetic algorithm, get a report", {
  for (vertex_count in 0:2) {
    fit <- scheno(igraph::make_empty_graph(vertex_count))
    page <- render_report(fit, test = TRUE, stability = TRUE)
    expect_match(page, "None stands out")
  }
  set.seed(1)
  fit <- scheno_ga(igraph::make_ring(7, circular = FALSE), generations = 2, population = 10)
  settings <- build_settings_table(fit)
  values <- settings$Value[match(c("search", "population"), settings$Setting)]
  expect_equal(values, c("scheno_ga()", "10"))
  expect_false(anyNA(settings))
})

test_that("an earlier report is replaced, and no other file", {
  withr::local_dir(withr::local_tempdir())
  fit <- scheno(igraph::make_empty_graph(1))
  scheno_report(fit, "report.html", title = "First")
  expect_invisible(scheno_report(fit, "report.html", title = "Second"))
  expect_true("<title>Second</title>" %in% readLines("report.html"))
  writeLines("prey,predator", "web.csv")
  expect_snapshot(scheno_report(fit, "web.csv"), error = TRUE)
  expect_equal(readLines("web.csv"), "prey,predator")
})

test_that("errors name the invalid argument, and no file is written", {
  withr::local_dir(withr::local_tempdir())
  set.seed(1)
  fit <- make_meadow_fit()
  other_fit <- scheno(igraph::make_ring(5), max_flips = 1)
  expect_snapshot(error = TRUE, {
    scheno_report(fit$graph, "a.html")
    scheno_report(fit, "missing/a.html")
    scheno_report(fit, "a.html", title = 1)
    scheno_report(fit, "a.html", test = 99)
    scheno_report(fit, "a.html", test = scheno_test(other_fit, times = 1))
    scheno_report(fit, "a.html", stability = scheno_stability(other_fit, times = 1))
  })
  expect_length(list.files(), 0)
})
