make_layered_pond_fit <- function(...) {
  make_fit_with_flips(make_layered_pond(), layered_pond_errors, layers = "kind", ...)
}

test_that("the suspects of all layers are in one ranking, with feeding terms for food webs only", {
  anomalies <- scheno_anomalies(make_layered_pond_fit())
  expect_named(anomalies, c("from", "to", "layer", "verdict", "support", "flipped", "reason"))
  expect_false(is.unsorted(-anomalies$support))
  flips <- anomalies[anomalies$flipped, ]
  flips <- flips[order(flips$from), ]
  expect_equal(flips[1:3], layered_pond_errors, ignore_attr = TRUE)
  expect_equal(flips$verdict, c("predicted", "unexpected", "predicted"))
  expect_equal(flips$reason[c(1, 3)], c(
    'In layer "trophic", all 5 twins of grazer 1 eat alga 1.',
    'In layer "shelter", all 4 twins of alga 2 have a link from fish 1.'
  ))
  pairs <- attr(anomalies, "pairs")
  expect_equal(igraph::V(make_layered_pond())$name[pairs[, 1]], anomalies$from)
  expect_equal(c("shelter", "trophic")[pairs[, 3]], anomalies$layer)
  expect_output(print(anomalies), "fish 1 -> alga 2 (shelter) *", fixed = TRUE)
  expect_equal(nrow(scheno_anomalies(make_layered_pond_fit(), n = 0)), 0)
})

test_that("food_web selects layers, and the default needs a name that denotes feeding", {
  get_feeding_layers <- function(fit, ...) {
    anomalies <- scheno_anomalies(fit, ...)
    sort(unique(anomalies$layer[grepl(" eat", anomalies$reason)]))
  }
  fit <- make_layered_pond_fit()
  expect_equal(get_feeding_layers(fit, food_web = "shelter"), "shelter")
  expect_equal(get_feeding_layers(fit, food_web = TRUE), c("shelter", "trophic"))
  expect_length(get_feeding_layers(fit, food_web = FALSE), 0)
  expect_error(scheno_anomalies(fit, food_web = "diet"), "`food_web` has the layer \"diet\"")
  graph <- make_layered_pond(c("non-trophic", "dislike"))
  expect_length(get_feeding_layers(make_fit_with_flips(graph, layers = "kind")), 0)
})

test_that("a reason counts only the vertices that are twins in every layer", {
  graph <- igraph::add_edges(make_layered_pond(), c("fish 1", "grazer 6"), kind = "shelter")
  anomalies <- scheno_anomalies(make_fit_with_flips(graph, layered_pond_errors, layers = "kind"))
  expect_true('In layer "trophic", all 4 twins of grazer 1 eat alga 1.' %in% anomalies$reason)
})

test_that("constraints and keep_linked apply to the suspects of each layer", {
  anomalies <- scheno_anomalies(make_layered_pond_fit(can_add = layered_pond_errors[3, ]), n = Inf)
  expect_equal(
    anomalies[anomalies$verdict == "predicted", 1:3], layered_pond_errors[3, ], ignore_attr = TRUE
  )
  anomalies <- scheno_anomalies(make_layered_pond_fit(), n = Inf)
  expect_false(any(anomalies$layer == "trophic" & startsWith(anomalies$to, "alga")))
  expect_false(any(with(anomalies, layer == "shelter" & from == "fish 2" & to == "alga 2")))
})

test_that("a weight share is within the layer of its sign", {
  graph <- make_signed_factions()
  anomalies <- scheno_anomalies(make_fit_with_flips(graph), n = Inf)
  links <- anomalies[anomalies$verdict == "unexpected", ]
  degrees <- table(igraph::as_data_frame(graph)[c("to", "weight")])
  expect_setequal(links$layer, c("positive", "negative"))
  expected <- 1 / degrees[cbind(links$to, ifelse(links$layer == "positive", "2", "-3"))]
  expect_equal(links$weight_share, expected)
})

test_that("a layer without links has no suspects", {
  graph <- make_layered_graph(list(diag(6) < 0, sample_adjacency(6, TRUE, 1)), TRUE)
  igraph::E(graph)$weight <- 1
  expect_equal(unique(scheno_anomalies(make_fit_with_flips(graph), n = Inf)$layer), "b")
})

test_that("an unobserved pair is neither a suspect nor evidence", {
  set.seed(1)
  fit <- scheno(make_survey_graph(), unobserved = c("a", "p"), p = survey_rates, effort = 0.1)
  anomalies <- scheno_anomalies(fit, n = Inf)
  expect_false(any(anomalies$from %in% c("a", "p")))
  expect_equal(anomalies$reason[1], "All 6 twins of c have a link from b.")
  # The arcs to the non-respondents have no observed reverse arc.
  expect_equal(nrow(scheno_anomalies(fit)), 1)
})

test_that("a reason says how many twins it leaves out", {
  graph <- make_pond_web(rbind(pond_errors[1, ], c("alga 1", "grazer 2")))
  set.seed(1)
  fit <- scheno(graph, max_flips = 1, unobserved = cbind("alga 1", "grazer 2"), effort = 0.1)
  votes <- count_twin_votes(fit$graph, fit$flips, 2, find_fit_classes(fit))
  phrases <- get_reason_phrases(graph, food_web = TRUE)
  expect_equal(
    format_vote_table(votes, 1, fit$flips, igraph::V(graph)$name, phrases),
    "All 4 twins of grazer 1 eat alga 1, not counting 1 whose pair is unobserved."
  )
})

test_that("vote tables leave out exactly the voters whose pair is unobserved", {
  set.seed(1)
  for (directed in rep(c(TRUE, FALSE), 5)) {
    case <- sample_layered_case(list(sample_adjacency(9, directed, 0.5)), directed, TRUE)
    graph <- extract_graph_layer(prepare_graph(case$graph, unobserved = case$unobserved), 1)
    mask <- case$mask[[1]]
    pairs <- unname(which(!mask & !diag(9), arr.ind = TRUE))
    classes <- sample(c(1:2, NA), 9, TRUE)
    neighbours <- t(vapply(1:9, function(i) c(sample(setdiff(1:9, i), 2), NA), integer(3)))
    for (endpoint in 1:2) {
      count_votes <- function(get_voters) {
        t(apply(pairs, 1, function(pair) {
          voters <- setdiff(get_voters(pair[endpoint]), c(pair, NA))
          cells <- matrix(rep(pair, each = length(voters)), ncol = 2)
          cells[, endpoint] <- voters
          c(sum(!mask[cells]), sum(case$layers[[1]][cells]), sum(mask[cells]))
        }))
      }
      bind_counts <- function(votes) unname(do.call(cbind, votes[2:4]))
      expect_equal(
        bind_counts(count_twin_votes(graph, pairs, endpoint, classes)),
        count_votes(function(vertex) which(classes == classes[vertex]))
      )
      expect_equal(
        bind_counts(count_neighbour_votes(graph, pairs, endpoint, neighbours)),
        count_votes(function(vertex) neighbours[vertex, ])
      )
    }
  }
})
