get_section_text <- function(build_section, fit) {
  get_tag_text(build_section(build_report_context(fit, NULL, threads = 1)))
}

test_that("the findings give the roles, the noise and the support, in that order", {
  text <- get_findings_text(make_inferred_meadow_fit())
  expect_match(text, "^3 roles 90% interval 3 to 4 2 flips 1 added, 1 removed 40 bits")
  expect_match(text, "How many roles.*How noisy is the web.*10% [(]5% to 15%[)].*How sure.*40 bits")
  expect_match(text, "[(]probability 0.95[)].*[(]probability 0.70[)]")
  expect_no_match(text, "budget|wrong|`")
})

test_that("the findings have no warning of low symmetry beside inferred roles", {
  fit <- make_inferred_fit(make_fit_with_flips(igraph::make_graph("Frucht")), rep(1:2, 6))
  expect_true(has_low_symmetry(make_fit_with_flips(fit$graph)))
  expect_no_match(get_findings_text(fit), "little symmetry")
  fit$model <- "none"
  fit$settings$role_count <- 2
  expect_match(get_findings_text(fit), "only because their number was requested")
})

test_that("the findings state that nothing was found, or that no role is shared", {
  text <- get_findings_text(make_unstructured_fit())
  expect_match(text, "^Nothing found.*normal answer")
  expect_no_match(text, "0 roles|How many roles|little symmetry")
  expect_match(get_findings_text(make_restored_ring_fit()), "^Symmetric.*No two share a role")
})

test_that("the tables give the probabilities of the flips and the roles", {
  fit <- make_inferred_meadow_fit()
  expect_match(get_section_text(build_noise_section, fit), "Probability .* 0.95 .* 0.70$")
  text <- get_section_text(build_roles_section, fit)
  expect_match(text, "vole, rabbit, hare (0.60) 0.80 2 2 grass, clover &gt;0.99", fixed = TRUE)
})

test_that("the method gives the chosen model, the convergence and the settings", {
  fit <- make_inferred_meadow_fit()
  text <- get_section_text(build_method_section, fit)
  expect_match(text, "no candidate Roles with noise 60.00 yes")
  expect_match(text, "4 chains ran 200 sweeps each on average, and converged.*0.98")
  expect_match(text, "max_flips none.* p inferred.*role_count inferred")
  expect_false(anyNA(build_settings_table(fit)))

  fit$diagnostics$converged <- FALSE
  fit$settings$p <- 0.1
  text <- get_section_text(build_method_section, fit)
  expect_match(text, "rates were given.*did not converge")
  expect_no_match(text, "p inferred")
  fit$diagnostics$agreement <- NaN
  expect_match(get_section_text(build_method_section, fit), "Convergence was not assessed")
  for (fit in list(make_restored_ring_fit(), make_unstructured_fit())) {
    expect_no_match(get_section_text(build_method_section, fit), "chains|consensus")
  }
})

test_that("an inferred fit gets a report with a test and stability, and rejects another's test", {
  withr::local_seed(1)
  graph <- igraph::make_full_bipartite_graph(6, 8)
  graph <- igraph::delete_vertex_attr(graph, "type")
  fit <- scheno(graph, effort = 0.1)
  test <- scheno_test(fit, "erdos_renyi", times = 2)
  page <- strip_images(expect_silent(render_report(fit, test = test, stability = TRUE)))
  expect_match(page, "repeated 6 times, with other seeds and some links left out")
  expect_match(page, paste("It saves", format_bits(fit$bits_saved), "bits"), fixed = TRUE)
  expect_no_match(page, "\\bNA\\b|NaN|same budget")

  budget_fit <- scheno(graph, max_flips = 1)
  expect_error(render_report(budget_fit, test = test), "a fit other than")
  expect_error(render_report(fit, test = scheno_test(budget_fit, times = 1)), "a fit other than")
})

test_that("with a budget, the observed roles are twin classes too", {
  text <- get_findings_text(make_fit_with_flips(igraph::make_ring(8)))
  expect_match(text, "^8 roles 8 as observed")
})
