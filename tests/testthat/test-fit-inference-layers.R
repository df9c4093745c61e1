# Compares a chain on `layers` with the posterior from their reference models. A layer of mutual
# arcs is undirected, and each layer has other parameters.
compare_layered_chain <- function(layers, directed, unobserved = NULL, mask = NULL, sides = NULL) {
  graph <- make_layered_graph(layers, directed)
  igraph::vertex_attr(graph) <- as.list(data.frame(type = sides))
  parameters <- make_test_parameters()[rep(1, length(layers)), ]
  parameters$missing <- 0.1 * seq_along(layers)
  parameters$irregular <- 0.3 / seq_along(layers)
  references <- lapply(seq_along(layers), function(i) {
    layer <- convert_adjacency_to_graph(layers[[i]], directed && !isSymmetric(layers[[i]]))
    igraph::vertex_attr(layer) <- igraph::vertex_attr(graph)
    new_reference_model(layer, is_linked = !logical(nrow(layers[[i]])), is_unobserved = mask[[i]])
  })
  reference <- references[[1]]
  log_prior <- compute_reference_log_joint(
    replace(reference, "block_counts", list(0 * reference$block_counts)), parameters[1, ]
  )
  log_joint <- drop(log_prior + Reduce(`+`, lapply(seq_along(layers), function(i) {
    compute_reference_log_joint(references[[i]], parameters[i, ]) - log_prior
  })))
  reference$graph <- prepare_graph(graph, unobserved = unobserved)
  chain <- run_role_chain(reference, 2e4, parameters = parameters)
  posterior <- matrix(proportions(exp(log_joint)), sample_batch_count, length(log_joint), TRUE)
  cbind(
    compare_with_posterior(reference, chain, posterior),
    log_joint_error = max(abs(chain$log_joint - log_joint[chain$indices]))
  )
}

test_that("the sampler has the enumerated posterior with layers and unobserved pairs", {
  withr::local_seed(1)
  for (i in 1:8) {
    directed <- i %% 2 == 0
    sides <- if (i > 4) 1:6 > 3
    is_allowed <- if (i > 4) outer(sides, sides, if (i == 8) ">" else "!=") else !diag(6)
    repeat {
      layers <- replicate(2, sample_adjacency(6, directed, 0.6) & is_allowed, simplify = FALSE)
      if (i == 2) layers[[2]] <- layers[[2]] & t(layers[[2]])
      case <- sample_layered_case(layers, directed, has_unobserved = i > 2)
      layers <- Map(function(layer, mask) layer & !mask, layers, case$mask)
      degrees <- igraph::degree(make_layered_graph(layers, directed))
      if (all(vapply(layers, sum, 0) > 1) && all(degrees > 0)) break
    }
    comparison <- compare_layered_chain(layers, directed, case$unobserved, case$mask, sides)
    expect_lt(comparison$log_joint_error, 1e-8)
    expect_lte(comparison$distance, comparison$distance_limit)
    expect_lte(comparison$max_t, comparison$t_limit)
  }
})

# Six roles of ten. Roles 2k - 1 and 2k have the same links, of other types.
planted_role <- rep(1:6, each = 10)
pooled_image <- kronecker(matrix(c(0, 1, 0, 0, 0, 1, 1, 0, 1), 3), matrix(1, 2, 2)) > 0
typed_images <- lapply(1:0, function(parity) pooled_image & row(pooled_image) %% 2 == parity)

test_that("roles that only the layers or the signs tell apart are found", {
  withr::local_seed(2)
  layers <- sample_planted_layers(typed_images, planted_role)
  graph <- pool_layers(make_layered_graph(layers, TRUE))
  fit <- scheno(graph, layers = "kind", keep_linked = FALSE)
  expect_equal(compute_ari(scheno_roles(fit)$role, planted_role), 1)
  expect_equal(
    convert_cells_to_layers(get_link_matrix(fit$schema), 60, 2, TRUE),
    sample_planted_layers(typed_images, planted_role, 0, 0)
  )
  expect_equal(scheno_score(graph, as.data.frame(fit), layers = "kind"), fit$terms)
  pooled <- scheno(graph)
  expect_lt(compute_ari(scheno_roles(pooled)$role, planted_role), 0.7)
  expect_output(print(pooled), "types in `kind` \\(a, b\\) were pooled")

  igraph::edge_attr(graph) <- list(weight = ifelse(igraph::E(graph)$kind == "a", 2, -1))
  signed <- scheno(graph)
  expect_equal(compute_ari(scheno_roles(signed)$role, planted_role), 1)
  expect_match(format_layer_note(signed$graph), "negative weights are two layers")
})

test_that("each layer has its own rates and block states", {
  withr::local_seed(3)
  layers <- c(
    sample_planted_layers(typed_images[1], planted_role, 0.05, 0.01),
    sample_planted_layers(typed_images[2], planted_role, 0.15, 0.04)
  )
  fit <- scheno(make_layered_graph(layers, TRUE), keep_linked = FALSE)
  expected_rates <- rbind(a = c(missing = 0.05, spurious = 0.01), b = c(0.15, 0.04))
  expect_equal(dimnames(fit$rates), dimnames(expected_rates))
  expect_lt(max(abs(log(fit$rates / expected_rates))), 0.5)
  blocks <- igraph::edge_attr(role_graph(fit))
  expect_equal(c(table(blocks$layer[blocks$state == "full"])), c(a = 8, b = 8))
  densities <- c(tapply(blocks$density, blocks$layer, mean))
  expect_equal(densities, c(a = 0.95, b = 0.85), tolerance = 0.05)
})

test_that("a random layer neither hides the roles of another nor gets flips", {
  withr::local_seed(11)
  activity <- stats::rlnorm(60, sdlog = 0.7)
  random_layer <- matrix(stats::runif(3600), 60) < 0.03 * outer(activity, activity) & !diag(60)
  layers <- c(sample_planted_layers(list(pooled_image), planted_role), list(random_layer))
  fit <- scheno(make_layered_graph(layers, TRUE))
  expect_equal(fit$random_layers, "b")
  expect_equal(unique(as.data.frame(fit)$layer), "a")
  # The activity may split a planted role, but no role mixes two.
  expect_true(all(rowSums(table(fit$roles$role, (planted_role + 1) %/% 2) > 0) == 1))
})

test_that("three small noisy factions are found although the sampler splits them", {
  role <- rep(1:3, c(7, 7, 4))
  role_counts <- vapply(1:6, function(seed) {
    withr::local_seed(seed)
    adjacency <- sample_planted_layers(list(diag(3) > 0), role, 0.3, 0.08)[[1]]
    get_role_count(scheno(convert_adjacency_to_graph(adjacency, TRUE), effort = 0.3))
  }, 0L)
  expect_gte(sum(role_counts == 3), 4)
})

test_that("non-respondents keep their roles, and the schema fills in their rows", {
  withr::local_seed(4)
  image <- matrix(FALSE, 6, 6)
  image[cbind(c(1, 1, 2, 3, 4, 5, 5, 6), c(2, 3, 4, 4, 5, 5, 6, 2))] <- TRUE
  adjacency <- sample_planted_layers(list(image), planted_role, 0.1, 0)[[1]]
  # Role 1 has no incoming link, so its non-respondents have no link at all.
  rows <- seq(1, 60, 5)
  adjacency[rows, ] <- FALSE
  fit <- scheno(convert_adjacency_to_graph(adjacency, TRUE), unobserved = rows)
  expect_equal(compute_ari(scheno_roles(fit)$role, planted_role), 1)
  expected <- image[planted_role, planted_role] & !diag(60)
  expect_equal(get_adjacency(fit$schema), expected)
  expect_equal(nrow(fit$filled), sum(expected[rows, ]))
  expect_true(all(fit$filled$probability > 0.8) && !any(fit$flips[, 1] %in% rows))
  expect_equal(fit$rates[["missing"]], 0.1, tolerance = 0.3)
  expect_equal(sort(unique(igraph::E(role_graph(fit))$pairs)), c(72, 80))
  expect_equal(nrow(fit$graph$unobserved), length(rows))
})

test_that("one unobserved link does not separate a vertex from its twins", {
  withr::local_seed(5)
  graph <- igraph::make_graph(t(expand.grid(1:4, 5:9)[-1, ]))
  fit <- scheno(graph, unobserved = cbind(1, 5))
  expect_equal(scheno_roles(fit)$role, rep(2:1, 4:5))
  expect_equal(c(nrow(fit$flips), fit$fills), c(0, 1, 5))
})

test_that("a lattice gets back a link of the wrong type, and one that was not observed", {
  withr::local_seed(6)
  horizontal <- kronecker(diag(7), make_circulant_adjacency(7, c(1, 6))) > 0
  schema <- list(horizontal, make_torus_adjacency(7) & !horizontal)
  noise <- rbind(c(1, 2, 1), c(1, 2, 2), c(24, 25, 1))
  layers <- Map(xor, schema, convert_cells_to_layers(noise, 49, 2, FALSE))
  fit <- scheno(make_layered_graph(layers, FALSE), unobserved = cbind(24, 25))
  expect_equal(fit$model, "repair")
  expect_equal(rbind(fit$flips, fit$fills), noise)
})

test_that("a ring, a grid and a star get back their unobserved links, without a flip", {
  withr::local_seed(12)
  graphs <- list(
    igraph::make_ring(30), igraph::make_lattice(c(6, 6)), igraph::make_star(20, "mutual")
  )
  masks <- list(cbind(1, 2), cbind(15, 16), cbind(2:4, NA))
  for (i in 1:3) {
    fit <- suppressWarnings(scheno(graphs[[i]], unobserved = masks[[i]]))
    expect_equal(fit$model, "symmetry")
    expect_equal(get_adjacency(fit$schema), get_adjacency(graphs[[i]]))
    expect_equal(nrow(fit$flips), 0)
  }
})

test_that("a layer of mutual arcs flips both arcs of a pair", {
  withr::local_seed(7)
  layers <- c(
    sample_planted_layers(typed_images[1], planted_role),
    sample_planted_layers(list(diag(6) > 0), planted_role, directed = FALSE)
  )
  fit <- scheno(make_layered_graph(layers, TRUE))
  flips <- convert_cells_to_layers(fit$flips, 60, 2, TRUE)[[2]]
  expect_true(any(flips) && isSymmetric(flips))
})

test_that("uneven activity, random types, copied layers and unobserved pairs are not structure", {
  withr::local_seed(8)
  for (directed in c(FALSE, TRUE)) {
    activity <- stats::rlnorm(60, sdlog = 0.6)
    draws <- matrix(stats::runif(3600), 60)
    if (!directed) draws[lower.tri(draws)] <- t(draws)[lower.tri(draws)]
    adjacency <- draws < 0.12 * outer(activity, activity) & !diag(60)
    is_first_type <- round(draws * 1e6) %% 2 == 0
    graphs <- list(
      convert_adjacency_to_graph(adjacency, directed),
      make_layered_graph(list(adjacency & is_first_type, adjacency & !is_first_type), directed),
      make_layered_graph(list(adjacency, adjacency, adjacency & is_first_type), directed)
    )
    for (mask in list(row(draws) <= 12, round(draws * 1e5) %% 5 == 0)) {
      if (!directed) mask <- mask | t(mask)
      graph <- convert_adjacency_to_graph(adjacency & !mask, directed)
      graphs <- c(graphs, list(prepare_graph(graph, unobserved = mask)))
    }
    for (graph in graphs) {
      fit <- scheno(graph)
      expect_equal(fit$model, "none")
      expect_equal(nrow(get_schema_changes(fit)), 0)
    }
  }
})

test_that("a schema without links does not explain a sparse random graph with many types", {
  withr::local_seed(5)
  for (i in 1:5) {
    graph <- igraph::sample_gnm(60, 360)
    igraph::E(graph)$kind <- sample(5, 360, TRUE)
    expect_equal(scheno(graph, layers = "kind", effort = 0.3)$model, "none")
  }
})

test_that("an empty layer and `role_count` work with unobserved rows", {
  withr::local_seed(9)
  layers <- sample_planted_layers(list(pooled_image & FALSE, pooled_image), planted_role, 0.1, 0)
  layers[[2]][1:3, ] <- FALSE
  fit <- scheno(make_layered_graph(layers, TRUE), role_count = 3, unobserved = 1:3)
  expect_equal(compute_ari(scheno_roles(fit)$role, (planted_role + 1) %/% 2), 1)
  expect_equal(fit$rates["a", ], c(missing = 0, spurious = 0))
  expect_named(fit$samples$layers, "b")
})

test_that("a fit with layers and unobserved pairs prints them, and does not depend on threads", {
  layers <- withr::with_seed(10, sample_planted_layers(typed_images, planted_role))
  graph <- make_layered_graph(lapply(layers, function(layer) layer & row(layer) > 2), TRUE)
  fits <- lapply(1:2, function(threads) {
    withr::with_seed(1, scheno(graph, unobserved = 1:2, threads = threads))
  })
  fields <- c("flips", "fills", "samples", "score")
  expect_identical(fits[[1]][fields], fits[[2]][fields])
  output <- paste(trimws(utils::capture.output(fits[[1]])), collapse = " ")
  link_counts <- table(igraph::E(graph)$kind)
  expect_match(output, sprintf("Layers: a \\(%d links\\), b \\(%d", link_counts[1], link_counts[2]))
  expect_match(output, "in a, [^;]+ missing and [^;]+ spurious; in b, ")
  expect_match(output, "added +\\d+ -> \\d+ \\([ab]\\)")
  # Two rows of 59 pairs in two layers. Role 1 has links to roles 5 and 6.
  expect_match(output, "Unobserved: 236 pairs, in which the schema fills in 40 links")
})
