# In the order of Explanation in src/core/inference/inference.h.
explanation_names <- c("none", "symmetry", "repair", "roles")

# In the order of kEmptyBlock, kFullBlock and kIrregularBlock.
block_state_names <- c("empty", "full", "irregular")

# Whether the data, and not a budget, chose the roles and flips of `fit`.
is_inferred <- function(fit) {
  !is.null(fit[["model"]])
}

# Whether `fit` has sampled roles only because `role_count` was given.
has_unsupported_roles <- function(fit) {
  !is.null(fit[["samples"]]) && fit$model != "roles"
}

# The fit of scheno() without a budget.
run_inference <- function(graph, settings, start, time_limit, threads, call = caller_env()) {
  model <- new_score_model(
    graph, settings$p, settings$types, use_weights = isTRUE(settings$keep_linked), call = call,
    counts = settings$counts
  )
  if (!is.null(settings$p) && sum(model$rates) >= 1) {
    cli::cli_abort(c(
      "Without {.arg max_flips}, the missing and spurious rates of {.arg p} must sum to less than 1,
       not {sum(model$rates)}.",
      i = "A full block would otherwise be no denser than an empty one."
    ), call = call)
  }
  # The constraints do not bind the roles, so on a large graph `can_add` is evaluated afterwards.
  defers_rule <- is.function(settings$can_add) && model$vertex_count > max_rule_table_size
  task <- new_inference_task(
    graph, model, if (defers_rule) replace(settings, "can_add", TRUE) else settings, start, call
  )
  run_task <- function(task) {
    run_core <- function(runtime) core_infer_decomposition(model, task, runtime)
    output <- run_stoppable(run_core, "Sampling roles", threads, time_limit, call)
    check_start_violation(output$violation, graph, call)
    output
  }
  output <- run_task(task)
  if (defers_rule) {
    pairs <- get_simple_pairs(graph, rbind(task$start, output$flips[[1]]))
    additions <- pairs[!is_observed(graph, pairs), , drop = FALSE]
    task$can_add <- as_pair_rule(settings$can_add, graph, "can_add", call, additions)
    if (nrow(task$can_add) < nrow(additions)) {
      output <- run_task(task)
    }
  }
  fit <- unclass(new_fit(graph, new_search_record(graph, output, "scheno", model, settings)))
  fields <- build_inference_fields(output$inference, get_layer_names(graph))
  if (!is.null(fit[["fills"]])) {
    is_fill <- is_unobserved(graph, output$flips[[1]], model$unobserved)
    fit$filled$probability <- fields$flip_probabilities[is_fill]
    fields$flip_probabilities <- fields$flip_probabilities[!is_fill]
  }
  fields$random_layers <- get_layer_names(graph)[output$inference$random_layers]
  structure(c(fit, fields), class = "scheno")
}

# The argument `task` of core_infer_decomposition(). At most `max_stored_labels` role labels of the
# samples are stored.
new_inference_task <- function(graph, model, settings, start, call, max_stored_labels = 2e6) {
  task <- new_search_task(graph, model, settings, start, default_max_flips = 0, call)
  has_start_roles <- inherits(start, "scheno") && is_inferred(start) &&
    identical(get_vertex_labels(start$graph), get_vertex_labels(graph))
  start_roles <- if (has_start_roles) start$roles$role
  c(task, list(
    role_count = check_role_count(settings$role_count, graph, model, call),
    start_roles = if (all(is.na(start_roles))) integer() else as_class_codes(start_roles),
    has_fixed_rates = !is.null(settings$p),
    max_stored_partitions = max(1, max_stored_labels %/% max(1, model$vertex_count))
  ))
}

# For each vertex, whether it is a linked vertex of RoleModel in the core.
can_have_role <- function(graph) {
  entries <- get_unobserved_entries(graph)
  lines <- unique(entries[entries[, 1] == 0 | entries[, 2] == 0, , drop = FALSE])
  line_counts <- tabulate(get_endpoints(lines), igraph::vcount(graph))
  max_line_count <- count_layers(graph) * (1 + igraph::is_directed(graph))
  !is_isolated(graph) | line_counts > 0 & line_counts < max_line_count
}

# The rates of an inferred fit over all layers, each weighted by its links.
compute_pooled_rates <- function(fit) {
  if (!is_layered(fit$graph)) {
    return(fit$rates)
  }
  link_counts <- tabulate(get_simple_pairs(fit$graph)[, 3], count_layers(fit$graph))
  colSums(fit$rates * link_counts) / max(1, sum(link_counts))
}

# 0 stands for NULL.
check_role_count <- function(role_count, graph, model, call) {
  if (is.null(role_count)) {
    return(0L)
  }
  role_count <- check_count(role_count, min = 1, call = call)
  is_linked <- can_have_role(graph)
  if (role_count > sum(is_linked)) {
    cli::cli_abort(
      "{.arg role_count} is {role_count}, but {.arg graph} has only {sum(is_linked)}
       {?vertex/vertices} with links.",
      call = call
    )
  }
  type_count <- nrow(unique(cbind(model$types, model$sides)[is_linked, , drop = FALSE]))
  if (role_count < type_count) {
    cli::cli_abort(c(
      "{.arg role_count} must be at least {type_count}, not {role_count}.",
      i = "A role has vertices of one of the {.arg types} and one side of a bipartite graph."
    ), call = call)
  }
  role_count
}

# `inference` is from as_r_inference() in src/inference.cpp.
build_inference_fields <- function(inference, layer_names) {
  lengths <- stats::setNames(inference$code_lengths, explanation_names)
  role <- number_by_size(inference$roles)
  has_samples <- length(inference$samples$indices) > 0
  # A run that stopped in its burn-in has one sample, which gives no probability.
  is_unknown <- is.na(role) | length(inference$samples$parameters$chain) == 1
  list(
    model = explanation_names[inference$explanation],
    bits_saved = lengths[["none"]] - min(lengths),
    description_lengths = lengths,
    rates = if (is.null(layer_names)) {
      unlist(inference$rates)
    } else {
      `rownames<-`(do.call(cbind, inference$rates), layer_names)
    },
    flip_probabilities = inference$flip_probabilities,
    roles = data.frame(role, probability = replace(inference$role_probabilities, is_unknown, NA)),
    blocks = if (has_samples) build_block_states(inference$blocks, role, layer_names),
    samples = if (has_samples) {
      build_samples(inference$samples, layer_names[inference$sampled_layers])
    },
    diagnostics = if (has_samples) inference$diagnostics
  )
}

build_block_states <- function(blocks, role, layer_names) {
  table <- data.frame(from = role[blocks$from], to = role[blocks$to])
  table$layer <- layer_names[blocks$layer]
  table$state <- block_state_names[blocks$state]
  table
}

# Without `layer_names`, the parameters of the one layer are columns of `parameters`.
build_samples <- function(samples, layer_names) {
  layer_columns <- if (is.null(layer_names)) samples$layers[[1]]
  parameters <- list2DF(append(samples$parameters, layer_columns, after = 2))
  parameters[c("chain", "role_count")] <- lapply(parameters[c("chain", "role_count")], as.integer)
  roles <- samples$roles
  roles[] <- apply(roles, 2, number_by_size)
  colnames(roles) <- samples$indices
  result <- list(parameters = parameters, roles = roles)
  if (!is.null(layer_names)) {
    result$layers <- stats::setNames(lapply(samples$layers, list2DF), layer_names)
  }
  result
}
