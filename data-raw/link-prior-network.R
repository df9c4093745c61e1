# Trains the network of src/core/prediction/link_prior.h. `inputs` is from split_features().

run_network <- function(weights, inputs) {
  even <- weights$sum_weights %*% inputs$sums + weights$first_biases
  odd <- weights$difference_weights %*% inputs$differences
  forward <- even + odd
  backward <- even - odd
  first <- (forward + abs(forward) + backward + abs(backward)) / 2
  second <- weights$second_weights %*% first + weights$second_biases
  second <- (second + abs(second)) / 2
  log_odds <- drop(weights$output_weights %*% second) + weights$output_bias
  list(forward = forward, backward = backward, first = first, second = second, log_odds = log_odds)
}

# Of the weighted mean log-loss, in the order of `weights`.
compute_gradients <- function(weights, inputs, labels, example_weights) {
  layers <- run_network(weights, inputs)
  output <- (stats::plogis(layers$log_odds) - labels) * example_weights / length(labels)
  second <- outer(weights$output_weights, output) * (layers$second > 0)
  first <- crossprod(weights$second_weights, second)
  forward <- first * (layers$forward > 0)
  backward <- first * (layers$backward > 0)
  even <- forward + backward
  list(
    tcrossprod(even, inputs$sums), tcrossprod(forward - backward, inputs$differences),
    rowSums(even), tcrossprod(second, layers$first), rowSums(second),
    drop(layers$second %*% output), sum(output)
  )
}

sample_initial_weights <- function(inputs, widths) {
  sample_matrix <- function(row_count, column_count) {
    matrix(stats::rnorm(row_count * column_count, sd = sqrt(0.5 / column_count)), row_count)
  }
  list(
    sum_weights = sample_matrix(widths[1], nrow(inputs$sums)),
    difference_weights = sample_matrix(widths[1], nrow(inputs$differences)),
    first_biases = double(widths[1]), second_weights = sample_matrix(widths[2], widths[1]),
    second_biases = double(widths[2]), output_weights = drop(sample_matrix(1, widths[2])),
    output_bias = -2
  )
}

# AdamW with a cosine schedule, on standardised inputs. The result takes the raw inputs.
train_network <- function(inputs, labels, example_weights, widths = c(48, 16), step_count = 30000,
                          batch_size = 512, max_learning_rate = 0.004, weight_decay = 0.15) {
  means <- rowMeans(inputs$sums)
  inputs$sums <- inputs$sums - means
  scales <- lapply(inputs, function(x) pmax(0.2, sqrt(rowMeans(x^2))))
  inputs <- Map(`/`, inputs, scales)
  example_weights <- example_weights / mean(example_weights)
  weights <- sample_initial_weights(inputs, widths)
  moments <- squares <- lapply(weights, `*`, 0)
  decays <- weight_decay * endsWith(names(weights), "weights")
  for (step in seq_len(step_count)) {
    batch <- sample.int(length(labels), batch_size, replace = TRUE)
    gradients <- compute_gradients(
      weights, lapply(inputs, function(x) x[, batch]), labels[batch], example_weights[batch]
    )
    rate <- max_learning_rate * min(1, step / 300) * (1 + cospi(step / step_count)) / 2
    for (i in seq_along(weights)) {
      moments[[i]] <- 0.9 * moments[[i]] + 0.1 * gradients[[i]]
      squares[[i]] <- 0.99 * squares[[i]] + 0.01 * gradients[[i]]^2
      weights[[i]] <- weights[[i]] * (1 - rate * decays[i]) -
        rate * moments[[i]] / (sqrt(squares[[i]]) + 1e-8)
    }
  }
  weights$sum_weights <- sweep(weights$sum_weights, 2, scales$sums, `/`)
  weights$difference_weights <- sweep(weights$difference_weights, 2, scales$differences, `/`)
  weights$first_biases <- weights$first_biases - drop(weights$sum_weights %*% means)
  weights
}
