# Reruns the experiments of Hibshman, Hoq and Weninger (2024) and prints its figures beside ours.
# Usage: Rscript bench/paper.R DATA [SECTIONS] [OUTPUT_DIRECTORY]
# SECTIONS is "all", or comma-separated names from `sections`. Plots go to OUTPUT_DIRECTORY.
source("bench/common.R")
data_directory <- get_argument(1, "DATA")
section_names <- strsplit(get_argument(2, "SECTIONS", "all"), ",")[[1]]
output_directory <- get_argument(3, "OUTPUT_DIRECTORY", tempdir())
real_graphs <- c("karate", "football", "little_rock", "polblogs", "eucore", "cora")

print_explanation <- function(...) writeLines(c(strwrap(paste(...), 100), ""))

run_search <- function(graph, max_flips = compute_tenth_budget(graph), ...) {
  set.seed(1)
  scheno(graph, max_flips, keep_linked = FALSE, ...)
}

compute_gain <- function(graph, schema) round(scheno_score(graph, schema = schema)$gain, 2)

count_flips <- function(graph, schema) {
  terms <- scheno_score(graph, schema = schema)
  terms$added + terms$removed
}

# Memoises each model's output on each graph across sections.
model_cache <- new.env()
run_model <- function(model, name) {
  key <- paste(model, name)
  if (is.null(model_cache[[key]])) {
    graph <- read_paper_graph(data_directory, name)
    if (model == "VoG") {
      edges <- t(igraph::as_edgelist(graph))
      graph <- igraph::simplify(igraph::make_graph(edges, igraph::vcount(graph), directed = FALSE))
    }
    set.seed(1)
    model_cache[[key]] <- list(graph = graph, output = switch(model,
      truss = schema_truss(graph),
      SUBDUE = schema_subdue(graph),
      VoG = schema_vog(graph, min_size = 10),
      GIN = rank_gin(graph)
    ))
  }
  model_cache[[key]]
}

published_gains <- utils::read.table(header = TRUE, text = "
  model  graph       gain   over_random
  truss  karate      -1.2   11.4
  truss  football    654    624
  truss  little_rock 39     219
  truss  polblogs    2660   2665
  truss  eucore      1295   1295
  truss  cora        21470  14817
  SUBDUE karate      -31    -1
  SUBDUE football    376    -51
  SUBDUE little_rock 84     -25
  SUBDUE polblogs    8290   -2474
  SUBDUE eucore      4462   -2498
  SUBDUE cora        10370  -3689
  SUBDUE c180        -9     7
  SUBDUE c720        2      -44
  SUBDUE c6000       1262   -1262
  VoG    karate      NA     NA
  VoG    football    1602   1044
  VoG    little_rock -101   401
  VoG    polblogs    1558   1249
  VoG    eucore      1388   1146
  VoG    cora        38110  11770
  VoG    epinions    788882 598352
  VoG    enron       159378 108971
")

reproduce_table_2 <- function() {
  print_table(lapply(split(published_gains, seq_len(nrow(published_gains))), function(paper) {
    run <- run_model(paper$model, paper$graph)
    set.seed(1)
    result <- scheno_compare(run$graph, run$output, times = 5)
    data.frame(
      paper[c("model", "graph")],
      paper_gain = paper$gain, gain = round(result$gain, 2), paper_over_random = paper$over_random,
      over_random = round(result$gain_over_random), sd = round(result$random_sd),
      result[c("added", "removed")]
    )
  }))
  print_explanation(
    "Truss: the gains are exact, and agree with the authors' result files; the paper rounds them,",
    "polblogs downwards. A gain over random noise varies with the draws, by `sd` for one draw."
  )
  print_explanation(
    "SUBDUE: the paper gives neither its limit nor its number of iterations, and each further",
    "iteration keeps more links and lowers the gain. Ours are the defaults. Our search also",
    "finds more copies than the C program, and equal copies are symmetry, so it beats random noise",
    "more often."
  )
  print_explanation(
    "VoG: graphs are undirected and structures have at least 10 vertices. Our candidates include",
    "trimmed cliques and whole bipartite cores (see ?schema_vog), which is how it finds structure",
    "in karate and cores in the food web. Flickr is not among the data."
  )
}

reproduce_figure_4 <- function() {
  print_table(lapply(real_graphs, function(name) {
    run <- run_model("GIN", name)
    set.seed(1)
    sweep <- scheno_sweep(run$graph, run$output, times = 3)
    sweep_plot <- ggplot2::autoplot(sweep) + ggplot2::labs(caption = name)
    file <- file.path(output_directory, paste0("figure-4-", name, ".png"))
    ggplot2::ggsave(file, sweep_plot, width = 7, height = 4, dpi = 120)
    sweep <- sweep[sweep$links > 0, ]
    data.frame(
      graph = name, paper = if (name == "little_rock") "gains up to share 0.25" else "beats both",
      sizes = nrow(sweep), beat_random = sum(sweep$gain_over_random > 0),
      beat_all_structure = sum(sweep$gain > 0),
      gains_up_to_share = round(max(0, sweep$share[compute_cumulative_all(sweep$gain > 0)]), 1)
    )
  }))
  print_explanation(
    "The paper reports Figure 4 in words and curves, and leaves the network's initial weights and",
    "its handling of arcs open. Large schemas of the two small graphs lose to all structure here:",
    "a flip costs most in a small graph, and added links bring no new symmetry."
  )
}

compute_cumulative_all <- function(x) cumsum(!x) == 0

# GIN's schemas are its top-ranked pairs, at 0.5, 1 and 1.5 times the link count.
compare_with_models <- function() {
  cases <- expand.grid(
    model = c("truss", "SUBDUE", "VoG", "GIN"), graph = real_graphs, stringsAsFactors = FALSE
  )
  print_table(unlist(recursive = FALSE, Map(function(model, name) {
    run <- run_model(model, name)
    schemas <- list(run$output)
    if (model == "GIN") {
      sizes <- round(c(0.5, 1, 1.5) * igraph::ecount(run$graph))
      schemas <- lapply(sizes, utils::head, x = run$output)
    }
    lapply(schemas, function(schema) {
      flips <- count_flips(run$graph, schema)
      model_gain <- compute_gain(run$graph, schema)
      scheno_gain <- compute_gain(run$graph, run_search(run$graph, max_flips = flips))
      data.frame(
        graph = name, model, flips, model_gain, scheno_gain, holds = scheno_gain >= model_gain
      )
    })
  }, cases$model, cases$graph)))
  print_explanation(
    "Section VIII.2 says that the search beats every model, given time, but has no figures."
  )
}

reproduce_small_graphs <- function() {
  patterns <- list(
    cycle = igraph::make_ring(7), clique = igraph::make_full_graph(6),
    cube = igraph::make_graph("Cubical"), Petersen = igraph::make_graph("Petersen"),
    octahedron = igraph::make_graph("Octahedral"), star = igraph::make_star(9, "undirected")
  )
  print_table(Map(function(name, truth) {
    set.seed(1)
    graph <- add_noise(truth, missing = 1, spurious = as.integer(name == "star"))
    fit <- run_search(graph, max_flips = 2)
    data.frame(
      pattern = name, truth_gain = compute_gain(graph, truth), gain = compute_gain(graph, fit),
      restored = igraph::isomorphic(fit$schema, truth)
    )
  }, names(patterns), patterns))
  print_explanation(
    "Figure 5 is given only as drawings, so these are patterns of the same kind. The paper finds",
    "most of its patterns restored, and a few turned into a more symmetric neighbour."
  )
}

reproduce_random_graphs <- function() {
  print_table(lapply(c(50, 100, 150, 200), function(vertex_count) {
    set.seed(vertex_count)
    graphs <- replicate(3, igraph::sample_gnp(vertex_count, 0.5), simplify = FALSE)
    format_flip_counts <- function(fit_schema) {
      toString(vapply(graphs, function(graph) count_flips(graph, fit_schema(graph)), 1))
    }
    data.frame(
      vertices = vertex_count, paper_flips = "0, 0, 0",
      ga_flips = format_flip_counts(function(graph) {
        scheno_ga(graph, generations = 10, population = 100)
      }),
      scheno_flips = format_flip_counts(run_search)
    )
  }))
  print_explanation(
    "Neither search should find anything. The genetic algorithm runs with a small population and",
    "few generations here, to save time; scheno() has a budget of a tenth of the links."
  )
}

reproduce_synthetic_structures <- function() {
  cases <- list(
    list("ring", igraph::make_ring(128), 4, "nearly empty"),
    list("tree", igraph::make_tree(127, mode = "undirected"), 4, "nearly empty"),
    list("wreath", make_wreath(128, 4), 10, "twins"),
    list("Johnson", make_johnson(10, 3), 6, "restored"),
    list("Johnson", make_johnson(10, 3), 12, "not restored")
  )
  print_table(lapply(cases, function(case) {
    set.seed(1)
    graph <- add_noise(case[[2]], missing = case[[3]] / 2, spurious = case[[3]] / 2)
    budgeted_fit <- run_search(graph, max_flips = case[[3]])
    unlimited_fit <- run_search(graph, max_flips = igraph::ecount(graph))
    data.frame(
      structure = case[[1]], noise = case[[3]], paper = case[[4]],
      truth_gain = compute_gain(graph, case[[2]]),
      gain_at_noise = compute_gain(graph, budgeted_fit),
      restored = igraph::isomorphic(budgeted_fit$schema, case[[2]]),
      gain_unlimited = compute_gain(graph, unlimited_fit),
      links_unlimited = igraph::ecount(unlimited_fit$schema)
    )
  }))
  print_explanation(
    "With no budget the empty graph scores best, even for the wreath and the Johnson graph; the",
    "paper's search stops short of it. Within as many flips as the noise, the pattern is restored",
    "unless another schema scores at least as high."
  )
}

reproduce_real_graphs <- function() {
  print_table(lapply(real_graphs, function(name) {
    graph <- read_paper_graph(data_directory, name)
    noise <- read_published_noise(data_directory, name)
    data.frame(
      graph = name, flips = nrow(noise), paper_score = round(scheno_score(graph, noise)$score, 2),
      score = round(run_search(graph, max_flips = nrow(noise))$score, 2)
    )
  }))
  print_explanation(
    "The paper's score is that of the noise that its authors published. scheno() has the same",
    "number of flips, and moves whole vertices between twin classes where theirs flips one pair."
  )
}

reproduce_mnist <- function() {
  digits_file <- file.path(data_directory, "mnist", "mnist_train_100.csv")
  digits <- as.matrix(utils::read.csv(digits_file, FALSE))
  images <- lapply(seq_len(nrow(digits)), function(i) matrix(digits[i, -1], 28, byrow = TRUE))
  graphs <- lapply(images, image_to_graph)
  fits <- lapply(graphs, run_search)
  observed_images <- lapply(graphs, graph_to_image)
  schema_images <- lapply(fits, graph_to_image)

  withr::with_png(file.path(output_directory, "mnist.png"), width = 1200, height = 480, {
    graphics::par(mfcol = c(4, 10), mar = rep(0.2, 4))
    for (image in rbind(observed_images, schema_images)[, 1:20]) plot(grDevices::as.raster(image))
  })
  count_distinct_lines <- function(image) nrow(unique(image)) + nrow(unique(t(image)))
  print_table(list(data.frame(
    images = length(fits), paper = "more block-like",
    median_gain = stats::median(unlist(Map(compute_gain, graphs, fits))),
    distinct_lines_before = mean(vapply(observed_images, count_distinct_lines, 1)),
    distinct_lines_after = mean(vapply(schema_images, count_distinct_lines, 1))
  )))
  print_explanation(
    "The paper shows only pictures. A block-like image has fewer distinct rows and columns. Each",
    "search may flip a tenth of the white pixels; mnist.png has each digit above its schema."
  )
}

sections <- list(
  table2 = reproduce_table_2, figure4 = reproduce_figure_4, models = compare_with_models,
  small = reproduce_small_graphs, random = reproduce_random_graphs,
  synthetic = reproduce_synthetic_structures, real = reproduce_real_graphs, mnist = reproduce_mnist
)
if (identical(section_names, "all")) section_names <- names(sections)
for (section in match.arg(section_names, names(sections), several.ok = TRUE)) {
  cat("==", section, "\n")
  sections[[section]]()
}
