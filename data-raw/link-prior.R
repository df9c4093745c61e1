# Trains the prior of predict() on the training networks, and writes it to R/sysdata.rda. Run it
# from the repository's root, with the checkout installed, after any change to LinkFeatures.
# Usage: Rscript data-raw/link-prior.R COLLECTIONS
source("bench/links-common.R")
source("data-raw/link-prior-examples.R")
source("data-raw/link-prior-network.R")

set.seed(1)
networks <- read_networks(get_argument(1, "COLLECTIONS"), FALSE, c(20, 1300), max_study_size = 10)
examples <- sample_all_examples(networks)
message(length(examples$labels), " examples from ", length(networks), " networks")
link_prior <- lapply(train_network(examples$inputs, examples$labels, examples$weights), signif, 6)
save(link_prior, file = "R/sysdata.rda", compress = "xz", version = 3)
