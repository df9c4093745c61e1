# The reason for each of the pairs `rows` of `evidence`, which is from collect_evidence(). It states
# how many twins or nearest neighbours of one endpoint have the link. The counts are from the
# observed graph, so that a user can verify them. `layer_name` is NULL for a graph without layers.
explain_anomalies <- function(evidence, rows, food_web, layer_name) {
  graph <- evidence$graph
  pairs <- evidence$pairs[rows, , drop = FALSE]
  is_observed_pair <- evidence$is_observed[rows]
  # Of equally strong vote tables, the first is used.
  vote_tables <- list(
    count_twin_votes(graph, pairs, 2, evidence$twin_classes),
    count_twin_votes(graph, pairs, 1, evidence$twin_classes),
    count_neighbour_votes(graph, pairs, 2, evidence$nearest_incoming),
    count_neighbour_votes(graph, pairs, 1, evidence$nearest_outgoing),
    count_neighbour_votes(graph, pairs, 2, evidence$nearest_incoming[, 1, drop = FALSE]),
    count_neighbour_votes(graph, pairs, 1, evidence$nearest_outgoing[, 1, drop = FALSE])
  )
  phrases <- get_reason_phrases(graph, food_web, !is.null(layer_name))
  labels <- get_vertex_labels(graph)
  # These default reasons remain where no vote table has a majority for the verdict.
  reasons <- paste(
    "The schema is more symmetric", c("with it.", "without it.")[is_observed_pair + 1],
    recycle0 = TRUE
  )
  reasons[!evidence$is_flipped[rows]] <-
    "Weak evidence, from distant look-alikes and numbers of links."
  best_strengths <- rep(0.5, length(rows))
  for (vote_table in vote_tables) {
    unlinked_counts <- vote_table$voter_counts - vote_table$linked_counts
    agreement_counts <- ifelse(is_observed_pair, unlinked_counts, vote_table$linked_counts)
    # The share of votes for the verdict, with Laplace smoothing.
    strengths <- (agreement_counts + 1) / (vote_table$voter_counts + 2)
    # A majority of twins takes precedence over any vote of nearest neighbours.
    strengths <- strengths + (is.null(vote_table$nearest_neighbours) & strengths > 0.5)
    improved_rows <- which(strengths > best_strengths)
    reasons[improved_rows] <- format_vote_table(vote_table, improved_rows, pairs, labels, phrases)
    best_strengths <- pmax(best_strengths, strengths)
  }
  is_last_edge <- evidence$is_last_protected_edge[rows]
  notes <- format_last_edge_notes(graph, pairs, is_last_edge, labels, phrases)
  if (!is.null(layer_name)) {
    reasons <- sprintf(
      'In layer "%s", %s%s', layer_name, tolower(substr(reasons, 1, 1)), substring(reasons, 2)
    )
  }
  # Removes the second full stop after a label such as "Nostoc sp.".
  sub("[.][.]$", ".", paste0(sub("[.][.]$", ".", reasons), notes))
}

# A vote table for the column `endpoint` (1 or 2) of `pairs`. Of the members of that endpoint's
# class outside the pair, `unobserved_counts` has the number whose pair with the other endpoint is
# unobserved, `voter_counts` that of the others, and `linked_counts` how many have the same link.
count_twin_votes <- function(graph, pairs, endpoint, classes) {
  orient_pairs <- function(x) if (igraph::is_directed(graph)) x else rbind(x, x[, 2:1])
  encode_class_pairs <- function(x) {
    encode_pairs(cbind(classes[x[, endpoint]], x[, 3 - endpoint]), length(classes), TRUE)
  }
  count_matches <- function(x) {
    keys <- encode_class_pairs(x)
    indices <- match(encode_class_pairs(pairs), keys, incomparables = NA)
    pmax(0, tabulate(match(keys, keys), length(keys))[indices], na.rm = TRUE)
  }
  endpoint_classes <- classes[pairs[, endpoint]]
  partners <- pairs[, 3 - endpoint]
  is_partner_twin <- (endpoint_classes == classes[partners]) %in% TRUE
  count_members <- function(vertices) {
    counts <- tabulate(classes[vertices], length(classes))[endpoint_classes]
    pmax(0, counts - (is_partner_twin & partners %in% vertices), na.rm = TRUE)
  }
  entries <- orient_pairs(get_unobserved_entries(graph))
  entries <- entries[entries[, endpoint] > 0, , drop = FALSE]
  is_line <- entries[, 3 - endpoint] == 0
  unobserved_counts <- count_members(entries[is_line, endpoint]) +
    count_matches(entries[!is_line, , drop = FALSE])
  link_counts <- count_matches(orient_pairs(get_simple_pairs(graph)))
  list(
    endpoint = endpoint,
    voter_counts = pmax(0, count_members(seq_along(classes)) - 1 - unobserved_counts),
    linked_counts = pmax(0, link_counts - is_observed(graph, pairs)),
    unobserved_counts = unobserved_counts
  )
}

# The same vote table over the endpoint's row of `nearest_neighbours`. The result also has the
# voters of those rows.
count_neighbour_votes <- function(graph, pairs, endpoint, nearest_neighbours) {
  voters <- nearest_neighbours[pairs[, endpoint], , drop = FALSE]
  voters[voters == pairs[, 3 - endpoint]] <- NA
  voter_pairs <- pairs[rep(seq_len(nrow(pairs)), ncol(voters)), , drop = FALSE]
  voter_pairs[, endpoint] <- voters
  is_excluded <- !is.na(voters) & is_unobserved(graph, voter_pairs)
  voters[is_excluded] <- NA
  list(
    endpoint = endpoint,
    voter_counts = rowSums(!is.na(voters)),
    linked_counts = rowSums(matrix(is_observed(graph, voter_pairs), nrow(pairs))),
    unobserved_counts = rowSums(is_excluded),
    nearest_neighbours = voters
  )
}

# A sentence for each of the `rows` of `vote_table`, such as "All 5 twins of a eat b."
format_vote_table <- function(vote_table, rows, pairs, labels, phrases) {
  voter_counts <- as.integer(vote_table$voter_counts[rows])
  linked_counts <- as.integer(vote_table$linked_counts[rows])
  endpoint_labels <- labels[pairs[rows, vote_table$endpoint]]
  partner_labels <- labels[pairs[rows, 3 - vote_table$endpoint]]
  has_one_voter <- voter_counts == 1
  subjects <- if (is.null(vote_table$nearest_neighbours)) {
    paste(ifelse(has_one_voter, "twin of", "twins of"), endpoint_labels)
  } else {
    voters <- vote_table$nearest_neighbours[rows, , drop = FALSE]
    voter_labels <- apply(voters, 1, function(x) toString(labels[x[!is.na(x)]]))
    nouns <- ifelse(has_one_voter, phrases$singular_noun, phrases$plural_noun)
    paste0(nouns, " most like ", endpoint_labels, " (", voter_labels, ")")
  }
  prefixes <- ifelse(2 * linked_counts < voter_counts, "Only ", "")
  numerators <- ifelse(linked_counts == 0, "None", paste0(prefixes, linked_counts))
  quantifiers <- ifelse(
    linked_counts < voter_counts,
    paste(numerators, "of the", voter_counts), paste("All", voter_counts)
  )
  quantifiers[voter_counts == 2 & linked_counts == 2] <- "Both"
  quantifiers[has_one_voter] <- "The"
  verb_forms <- ifelse(linked_counts > 1, "plural", "singular")
  verb_forms[has_one_voter & linked_counts == 0] <- "negative"
  verbs <- phrases$verbs[[vote_table$endpoint]][verb_forms]
  unobserved_counts <- as.integer(vote_table$unobserved_counts[rows])
  endings <- ifelse(
    unobserved_counts == 0, ".",
    sprintf(", not counting %d whose pair is unobserved.", unobserved_counts)
  )
  paste0(quantifiers, " ", subjects, " ", verbs, " ", partner_labels, endings, recycle0 = TRUE)
}

# Where `is_last_edge`, a sentence for each endpoint that has no other link in that direction.
format_last_edge_notes <- function(graph, pairs, is_last_edge, labels, phrases) {
  links <- get_simple_pairs(graph)
  format_note <- function(endpoint) {
    vertices <- pairs[, endpoint]
    degrees <- tabulate(links[, endpoint], length(labels))[vertices]
    notes <- sprintf(phrases$last_edge_templates[endpoint], labels[vertices])
    ifelse(is_last_edge & degrees == 1, notes, "")
  }
  paste0(format_note(2), format_note(1))
}

# `verbs` and `last_edge_templates` have an entry for the endpoint `from`, then one for `to`.
get_reason_phrases <- function(graph, food_web, is_layer = FALSE) {
  new_verb <- function(singular, plural, negative) {
    c(singular = singular, plural = plural, negative = negative)
  }
  conjugate_be <- function(participle) {
    new_verb(paste("is", participle), paste("are", participle), paste("is not", participle))
  }
  conjugate_have <- function(noun) {
    new_verb(paste("has a", noun), paste("have a", noun), paste("has no", noun))
  }
  ending <- if (is_layer) " in this layer." else "."
  if (food_web) {
    return(list(
      singular_noun = "species", plural_noun = "species",
      verbs = list(conjugate_be("eaten by"), new_verb("eats", "eat", "does not eat")),
      last_edge_templates = paste0(
        c(" Nothing else is recorded eating %s", " No other food is recorded for %s"), ending
      )
    ))
  }
  verbs <- if (igraph::is_directed(graph) && is.null(get_bipartite_sides(graph))) {
    lapply(c("link to", "link from"), conjugate_have)
  } else {
    list(conjugate_be("linked to"))
  }
  list(
    singular_noun = "vertex", plural_noun = "vertices", verbs = rep_len(verbs, 2),
    last_edge_templates = paste0(
      " It is the only ", if (has_unobserved_pairs(graph)) "observed ",
      c("link from %s", "link to %s"), ending
    )
  )
}
