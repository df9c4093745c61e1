# A table that version 0.1.0 stored has no `probability` or `orbit`, and no attribute `model`.
#' @export
print.scheno_roles <- function(x, n = 10, ...) {
  n <- check_positive(n, max = Inf)
  if (!all(c("name", "role", "observed_role") %in% names(x))) {
    return(print(as.data.frame(x), ...))
  }
  is_linked <- !is.na(x$observed_role)
  is_unsupported <- identical(attr(x, "model"), "none") && any(is_linked)
  has_no_roles <- is_unsupported && all(is.na(x$role))
  unlinked_names <- x$name[if (has_no_roles) !is_linked else is.na(x$role)]
  writeLines(c(
    if (has_no_roles) {
      paste("Nothing found: no roles among", format_linked_count(sum(is_linked)))
    } else {
      c(format_role_lines(x, n), format_role_probabilities(x))
    },
    wrap_text(c(
      if (is_unsupported) {
        paste0(
          if (!has_no_roles) "Nothing found: these roles exist only because of `role_count`. ",
          "No roles or symmetry describe the graph more briefly than its size or its degrees do."
        )
      },
      if (length(unlinked_names) > 0) paste0("Without links: ", format_name_list(unlinked_names))
    ))
  ))
  invisible(x)
}

format_linked_count <- function(count) {
  format_quantity(count, "linked vertex", "linked vertices")
}

# The header, at most `max_rows` roles with several members, and the singletons.
format_role_lines <- function(table, max_rows) {
  roles <- split(seq_len(nrow(table)), table$role)
  shared_roles <- roles[lengths(roles) > 1]
  describe_role <- function(rows) {
    observed_role_count <- length(unique(table$observed_role[rows]))
    probability <- mean(table[["probability"]][rows] %||% NA)
    details <- c(
      format_count(length(rows)),
      if (observed_role_count > 1) {
        paste("from", format_count(observed_role_count), "observed roles")
      },
      if (!is.na(probability)) sprintf("probability %.2f", probability)
    )
    paste0("(", toString(details), "): ", format_name_list(table$name[rows]))
  }
  descriptions <- vapply(utils::head(shared_roles, max_rows), describe_role, "")
  singletons <- table$name[unlist(roles[lengths(roles) == 1])]
  observed_count <- length(unique(stats::na.omit(table$observed_role)))
  c(
    sprintf(
      "%s among %s (%s as observed)", format_quantity(length(roles), "role"),
      format_linked_count(sum(!is.na(table$role))),
      # An orbit can hold several roles, so a smaller count needs its unit.
      if (observed_count < length(roles)) {
        format_quantity(observed_count, "orbit")
      } else {
        format_count(observed_count)
      }
    ),
    wrap_text(sprintf("Role %s %s", names(descriptions), descriptions), indent = 2),
    format_omitted_line(length(shared_roles) - max_rows, "as.data.frame()"),
    if (length(singletons) > 0) {
      wrap_text(paste0("In a role of their own: ", format_name_list(singletons)))
    }
  )
}

# The mean probability, and the vertices below `min_probability` from the least probable.
format_role_probabilities <- function(table, min_probability = 0.8) {
  probabilities <- table[["probability"]]
  if (all(is.na(probabilities))) {
    return(NULL)
  }
  rows <- utils::head(order(probabilities), sum(probabilities < min_probability, na.rm = TRUE))
  wrap_text(c(
    sprintf(
      "A vertex is in its role with mean probability %.2f.", mean(probabilities, na.rm = TRUE)
    ),
    if (length(rows) > 0) {
      uncertain_names <- sprintf("%s (%.2f)", table$name[rows], probabilities[rows])
      paste0("Below ", min_probability, ": ", format_name_list(uncertain_names))
    }
  ))
}
