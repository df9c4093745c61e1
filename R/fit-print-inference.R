# The first lines that print() gives for a fit without a budget.
format_inference_header <- function(fit) {
  texts <- c(
    Roles = describe_roles(fit), Noise = describe_noise(fit), Support = describe_support(fit),
    Score = sprintf(
      "%s bits, and %s for the graph as observed",
      format_bits(fit$score), format_bits(fit$score - fit$terms$gain)
    )
  )
  labels <- format(paste0(names(texts), ": "))
  wrap_field <- function(label, text) {
    lines <- strwrap(text, min(getOption("width"), 100) - nchar(label))
    paste0(c(label, rep(strrep(" ", nchar(label)), length(lines) - 1)), lines)
  }
  c(
    paste("Roles and noise of", describe_graph(fit$graph)),
    unlist(Map(wrap_field, labels, texts), use.names = FALSE)
  )
}

get_role_count <- function(fit) {
  max(0L, find_fit_classes(fit), na.rm = TRUE)
}

# The central 90% posterior interval of the column `name` of the samples' parameters, or NULL if the
# run stopped with one sample.
get_posterior_interval <- function(fit, name, layer_name = NULL) {
  samples <- fit$samples
  values <- (if (is.null(layer_name)) samples$parameters else samples$layers[[layer_name]])[[name]]
  if (length(values) > 1) stats::quantile(values, c(0.05, 0.95), names = FALSE, type = 1)
}

format_share <- function(share) {
  paste0(format(signif(100 * share, 2), scientific = FALSE, drop0trailing = TRUE, trim = TRUE), "%")
}

describe_roles <- function(fit) {
  role_count <- get_role_count(fit)
  if (role_count == 0) {
    return(if (is.na(fit$stopped)) "nothing found" else "nothing found before the stop")
  }
  if (is.null(fit$samples)) {
    orbit_count <- max(find_fit_classes(fit, "orbit"), na.rm = TRUE)
    return(paste0(
      if (anyDuplicated(stats::na.omit(fit$roles$role)) > 0) {
        paste(format_quantity(role_count, "class", "classes"), "of exact twins in the schema")
      } else {
        paste0(format_count(role_count), ", of one vertex each")
      },
      if (orbit_count < role_count) paste(", in", format_quantity(orbit_count, "orbit"))
    ))
  }
  interval <- unique(get_posterior_interval(fit, "role_count"))
  if (is.null(interval)) {
    return(paste0(format_count(role_count), ", from one sample of unknown certainty"))
  }
  paste0(
    format_count(role_count),
    if (is.null(fit$settings$role_count)) {
      paste0(" (90% interval ", paste(format_count(interval), collapse = " to "), ")")
    } else {
      ", as requested"
    },
    sprintf(
      "; a vertex is in its role with mean probability %.2f",
      mean(fit$roles$probability, na.rm = TRUE)
    )
  )
}

describe_noise <- function(fit) {
  counts <- c(fit$terms$added, fit$terms$removed)
  changes <- paste(
    vapply(counts, format_quantity, "", "link"), c("added (predicted)", "removed (unexpected)")
  )
  flips <- if (all(counts == 0)) "no flip" else paste(changes[counts > 0], collapse = " and ")
  if (fit$model %in% c("none", "symmetry")) {
    return(flips)
  }
  rates <- if (is_layered(fit$graph)) {
    describe_layer <- function(name) {
      sprintf(
        "in %s, %s missing and %s spurious", name, describe_rate(fit, "missing", name),
        describe_rate(fit, "spurious", name)
      )
    }
    layer_names <- setdiff(get_layer_names(fit$graph), fit[["random_layers"]])
    paste(vapply(layer_names, describe_layer, ""), collapse = "; ")
  } else {
    paste(
      describe_rate(fit, "missing"), "of expected links are not observed, and",
      describe_rate(fit, "spurious"), "of pairs expected to be unlinked are linked"
    )
  }
  paste0(flips, "; ", rates, if (!is.null(fit$settings$p)) ", as given")
}

describe_rate <- function(fit, name, layer_name = NULL) {
  is_sampled <- fit$model == "roles" && is.null(fit$settings$p)
  interval <- if (is_sampled) get_posterior_interval(fit, name, layer_name)
  rate <- if (is.null(layer_name)) fit$rates[[name]] else fit$rates[layer_name, name]
  paste0(format_share(rate), if (!is.null(interval)) {
    paste0(" (", paste(format_share(interval), collapse = " to "), ")")
  })
}

describe_support <- function(fit) {
  saving <- paste(format_quantity(round(fit$bits_saved), "bit"), "against a random graph")
  subject <- if (has_unsupported_roles(fit)) "these roles do not" else "no roles or symmetry"
  paste0(
    switch(fit$model,
      none = paste0(
        subject, if (!is.na(fit$stopped)) " so far",
        " describe the graph more briefly than its size or its degrees do"
      ),
      symmetry = paste("the graph's own symmetry saves", saving),
      repair = paste("a symmetric schema with this noise saves", saving),
      roles = paste("these roles save", saving)
    ),
    if (fit$model != "none" && has_unsupported_roles(fit)) ", which these roles do not exceed",
    if (length(fit[["random_layers"]]) > 0) {
      paste0(", but none in ", format_name_list(fit$random_layers), ", where nothing flips")
    },
    describe_convergence(fit)
  )
}

# Below `min_steady_agreement` between single chains, the consensus of all varies with the seed.
describe_convergence <- function(fit, min_steady_agreement = 0.85) {
  diagnostics <- fit$diagnostics
  if (is.null(diagnostics) || is.na(diagnostics$agreement)) {
    return(NULL)
  }
  needs_effort <- diagnostics$agreement < min_steady_agreement && is.na(fit$stopped)
  sprintf(
    "; the roles of %d chains agree with an adjusted Rand index of %.2f%s", diagnostics$chains,
    diagnostics$agreement, if (needs_effort) ", which a higher `effort` may raise" else ""
  )
}
