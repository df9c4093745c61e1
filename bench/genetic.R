# Compares scheno_ga() and scheno() with the authors' program, all on two threads.
# Usage: Rscript bench/genetic.R DATA [SCHENO_GA_PROGRAM] [SEEDS]
source("bench/common.R")
source("bench/authors-common.R")
data_directory <- get_argument(1, "DATA")
authors_program <- get_argument(2, "SCHENO_GA_PROGRAM", NULL)
seed_count <- as.integer(get_argument(3, "SEEDS", 3))

karate <- read_paper_graph(data_directory, "karate")
print_table(lapply(seq_len(seed_count), function(seed) {
  set.seed(seed)
  fit <- NULL
  row <- data.frame(seed, ga_s = measure_seconds(function() fit <<- scheno_ga(karate)))
  row$ga_score <- fit$score
  row$search_s <- measure_seconds(function() fit <<- scheno(karate, 48, keep_linked = FALSE), 5)
  row$search_score <- fit$score
  if (!is.null(authors_program)) {
    log <- run_authors_program(authors_program, karate, generations = 80, threads = 2)
    last_line <- utils::tail(log[grepl("best score of", log$line), ], 1)
    row$authors_s <- last_line$seconds
    row$authors_score <- as.double(sub(".* ", "", last_line$line))
    row$ga_ratio <- row$authors_s / row$ga_s
    row$search_ratio <- row$authors_s / row$search_s
  }
  row
}))

cat("Karate over 16 seeds:\n")
print(summary(vapply(1:16, function(seed) withr::with_seed(seed, scheno_ga(karate))$score, 1)))

# Seconds per generation of the authors' program, whose population is full from generation 3. Where
# a generation takes hours, the estimate is 9 * population size scores at a speed-up of 2.
measure_authors_generation <- function(name, graph) {
  if (name == "football") {
    log <- run_authors_program(authors_program, graph, generations = 12, threads = 2)
    return(mean(diff(log$seconds[grepl("Finished iteration", log$line)][-1])))
  }
  start <- random_flips(graph, 10, 10)
  seconds_per_score <- measure_authors_start_seconds(authors_program, graph, start)
  9 * floor((igraph::vcount(graph) + 400)^1.4) * seconds_per_score / 2
}

print_table(lapply(c("football", "little_rock"), function(name) {
  graph <- read_paper_graph(data_directory, name)
  measure_ga_seconds <- function(generations) {
    measure_seconds(function() withr::with_seed(1, scheno_ga(graph, generations)), 3)
  }
  generation_seconds <- (measure_ga_seconds(12) - measure_ga_seconds(2)) / 10
  row <- data.frame(graph = name, generation_s = generation_seconds)
  if (!is.null(authors_program)) {
    row$authors_s <- measure_authors_generation(name, graph)
    row$ratio <- row$authors_s / row$generation_s
  }
  row
}))

cora <- read_paper_graph(data_directory, "cora")
start <- read_published_noise(data_directory, "cora")
elapsed_seconds <- measure_seconds(function() scheno_ga(cora, generations = 2, start = start))
cat(
  "Cora, two generations from the published noise:", elapsed_seconds, "s,",
  get_peak_megabytes(), "MB\n"
)
