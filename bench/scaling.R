# Seconds and extra peak megabytes of every exported function as its input grows. Linux only.
# Usage: Rscript bench/scaling.R [PATTERN] [SIZE,SIZE,...]
# PATTERN is a regular expression for the names in `calls`. SIZE is a number of species.
source("bench/common.R")
pattern <- get_argument(1, "PATTERN", "")
sizes <- as.integer(strsplit(get_argument(2, "SIZE", "50,500,5000,50000"), ",")[[1]])

# A named, weighted web with about six links to a species. Many species are noisy copies of others.
sample_web <- function(size) {
  roles <- igraph::sample_fitness_pl(size / 2, 1.5 * size, 2.5, 2.5)
  links <- igraph::as_adjacency_matrix(roles)
  role <- sample(size / 2, size, replace = TRUE)
  web <- igraph::graph_from_adjacency_matrix(links[role, role])
  web <- add_noise(web, missing = size %/% 5, spurious = size %/% 5)
  igraph::V(web)$name <- paste("Species", seq_len(size))
  igraph::set_edge_attr(web, "weight", value = stats::rpois(igraph::ecount(web), 3) + 1)
}

write_tu <- function(graphs, classes, output_directory) {
  dir.create(output_directory)
  write_table <- function(rows, suffix) {
    file <- file.path(output_directory, paste0(basename(output_directory), "_", suffix, ".txt"))
    data.table::fwrite(data.frame(rows), file, col.names = FALSE)
  }
  edges <- igraph::as_edgelist(igraph::disjoint_union(graphs))
  write_table(rbind(edges, edges[, 2:1]), "A")
  write_table(rep(seq_along(graphs), vapply(graphs, igraph::vcount, 1)), "graph_indicator")
  write_table(classes, "graph_labels")
  output_directory
}

# Evaluated lazily. A collection has `size` / 10 graphs of 30 vertices each.
inputs <- alist(
  web = sample_web(size),
  links = igraph::as_data_frame(web),
  csv = write_scheno(fit, tempfile())[[1]],
  fit = scheno(web, effort = 0.02),
  path = scheno_path(web, size / 2, effort = 0.002),
  noise = replicate(100, random_flips(web, 10, 10), simplify = FALSE),
  ranking = rbind(igraph::as_edgelist(web, names = FALSE), random_flips(web, 0, size)),
  image = local({
    side <- floor(sqrt(20 * size))
    matrix(stats::runif(side^2) < 0.3, side)
  }),
  pixels = image_to_graph(image),
  classes = rep_len(1:2, max(20, size / 10)),
  graphs = lapply(classes, function(class) igraph::sample_gnm(30, 40 + 3 * class)),
  tu = write_tu(graphs, classes, tempfile())
)

render_plot <- function(...) withr::with_png(tempfile(), print(ggplot2::autoplot(...)), 900, 800)

calls <- alist(
  as_web = as_web(links),
  read_web = read_web(csv, quiet = TRUE),
  write_scheno = write_scheno(fit, tempfile()),
  scheno_score = scheno_score(web, noise),
  scheno = scheno(web, effort = 0.1),
  scheno_budget = scheno(web, size / 2, effort = 0.1),
  scheno_ga = scheno_ga(web, generations = 3, population = 1000),
  scheno_path = scheno_path(web, effort = 0.01),
  scheno_at = scheno_at(path, size / 2),
  scheno_many = scheno_many(graphs, effort = 0.02),
  scheno_restarts = scheno_restarts(web, 3, effort = 0.02),
  print = utils::capture.output(print(fit), summary(fit), as.data.frame(fit)[1, ]),
  scheno_roles = utils::capture.output(scheno_roles(fit)),
  role_graph = role_graph(fit),
  scheno_anomalies = utils::capture.output(scheno_anomalies(fit)),
  predict = stats::predict(fit, pairs = do.call(rbind, noise)),
  scheno_validate = scheno_validate(fit),
  scheno_stability = scheno_stability(fit, times = 1),
  scheno_test = scheno_test(fit, times = 3),
  plot_overlay = render_plot(fit),
  plot_matrix = render_plot(fit, "matrix"),
  plot_roles = render_plot(fit, "roles"),
  plot_species = render_plot(fit, "species"),
  plot_path = render_plot(path),
  scheno_report = scheno_report(
    fit, tempfile(fileext = ".html"), test = FALSE, stability = FALSE, validation = FALSE
  ),
  schema_truss = schema_truss(web),
  schema_vog = schema_vog(web),
  schema_subdue = schema_subdue(web),
  rank_gin = rank_gin(web, epochs = 10),
  scheno_compare = scheno_compare(web, list(fit = fit)),
  scheno_sweep = scheno_sweep(web, ranking),
  add_noise = add_noise(web, size, size),
  random_flips = random_flips(web, size, size),
  make_johnson = make_johnson(ceiling(sqrt(size)), 2),
  make_wreath = make_wreath(size),
  image_to_graph = image_to_graph(image),
  graph_to_image = graph_to_image(pixels),
  read_tu = read_tu(tu),
  kernel_wl = kernel_wl(graphs),
  kernel_hopper = kernel_hopper(graphs, gap = 1),
  kernel_classify = kernel_classify(graphs, classes, "wl", costs = c(0.1, 10), repeats = 1),
  kernel_robustness = kernel_robustness(graphs, classes, 0.2, "wl", costs = 1, repeats = 1)
)
calls <- calls[grep(pattern, names(calls))]

input_environments <- lapply(sizes, function(size) {
  input_environment <- list2env(list(size = size, render_plot = render_plot))
  for (name in names(inputs)) {
    do.call(delayedAssign, list(name, inputs[[name]], input_environment, input_environment))
  }
  input_environment
})

# Runs in a new process: one warm-up evaluation of `call`, then one for each input in `files`. The
# memory reported is the increase in the peak resident set size.
measure_call <- function(call, files) {
  source("bench/common.R")
  eval(call, readRDS(files[1]))
  vapply(files, function(file) {
    input <- readRDS(file)
    baseline_megabytes <- get_peak_megabytes()
    elapsed_seconds <- measure_seconds(function() eval(call, input))
    paste0(signif(elapsed_seconds, 2), " s, ", get_peak_megabytes() - baseline_megabytes, " MB")
  }, "")
}

set.seed(as.integer(Sys.Date()))
print_table(lapply(names(calls), function(name) {
  files <- vapply(input_environments, function(input_environment) {
    file <- tempfile()
    input_names <- c("render_plot", intersect(all.vars(calls[[name]]), names(input_environment)))
    saveRDS(mget(input_names, input_environment), file, compress = FALSE)
    file
  }, "")
  results <- callr::r(measure_call, list(calls[[name]], files))
  data.frame(call = name, as.list(stats::setNames(results, paste0("size_", sizes))))
}))
