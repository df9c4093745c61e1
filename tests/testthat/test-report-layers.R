build_section_text <- function(build_section, fit, ..., food_web = NULL) {
  get_tag_text(build_section(c(build_report_context(fit, food_web, threads = 1), list(...))))
}

test_that("a layered report names the layers, escapes them, and has them in every table", {
  set.seed(1)
  name <- "<script>&"
  fit <- scheno(
    make_layered_pond(c("trophic", name)), max_flips = 2, layers = "kind",
    unobserved = layered_pond_errors[1, ], effort = 0.1
  )
  page <- strip_images(render_report(
    fit, test = scheno_test(fit, times = 1), stability = scheno_stability(fit, times = 1)
  ))
  expect_no_match(page, "<script", fixed = TRUE)
  text <- get_tag_text(htmltools::HTML(page))
  escaped_name <- "&lt;script&gt;&amp;"
  expected_phrases <- c(
    "and 51 links in 2 layers",
    paste("Layer Links Added Removed Filled", escaped_name, "9 1 0 0 trophic 42 0 1 1"),
    "From To Layer Flip Comes back", paste("fish 1 alga 2", escaped_name, "added"),
    "The filled links From To Layer alga 1 grazer 1 trophic Roles",
    "From To Layer Verdict", "The null graphs are drawn within each layer",
    "the same unobserved pairs as the data", "A symmetry must preserve every layer",
    "Filled links are outside the budget", "layers kind", "unobserved 1 pair",
    'that fish 2 eats alga 5 in layer "trophic"',
    sprintf('that fish 1 links to alga 2 in layer "%s"', escaped_name)
  )
  for (phrase in expected_phrases) {
    expect_match(text, phrase, fixed = TRUE)
  }
  expect_no_match(text, "alga 1 grazer 1 trophic (added|predicted)")
})

test_that("the report says that signs became layers, and gives each layer's rates", {
  set.seed(1)
  graph <- make_signed_factions()
  fit <- scheno(graph, p = c(missing = 0.1, spurious = 0.02), effort = 0.1)
  expect_match(get_findings_text(fit), "Positive and negative weights are two layers")
  expect_no_match(get_findings_text(fit), "`")
  text <- build_section_text(build_layers_section, fit)
  signs <- sign(igraph::E(graph)$weight)
  expect_match(text, sprintf("positive %d \\d 0 10%% 2%%", sum(signs > 0)))
  expect_match(text, sprintf("negative %d %d 0 10%% 2%%", sum(signs < 0), 128 - sum(signs < 0)))
  expect_match(build_section_text(build_method_section, fit), "the layers share the roles")
})

test_that("the report says that link types were pooled", {
  fit <- make_fit_with_flips(make_layered_pond())
  expect_match(get_findings_text(fit), "link types in kind \\(trophic, shelter\\) were pooled")
  expect_equal(build_section_text(build_layers_section, fit), "")
  expect_equal(build_section_text(build_unobserved_section, fit), "")
})

test_that("the report names the non-respondents and lists the filled links", {
  set.seed(1)
  fit <- scheno(make_survey_graph(), unobserved = c("a", "p"), effort = 0.1)
  text <- build_section_text(build_unobserved_section, fit)
  expect_match(text, "has 30 unobserved pairs")
  expect_match(text, "fills in 14 links")
  expect_match(text, "All outgoing links unobserved: a, p The filled links From To Probability")
})

test_that("flips of one pair in two layers have their own stability", {
  flips <- data.frame(from = "a", to = "b", layer = c("x", "y"))
  expect_length(unique(get_name_keys(flips)), 2)
})
