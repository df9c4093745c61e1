#pragma once

#include "core/search/subproblem.h"

namespace scheno {

// Whether `graph` is directed, each arc has a reverse arc of the same weight, and the reverse of
// each unobserved pair is unobserved.
bool is_mutual(const ObservedGraph& graph);

// The undirected form of a graph that is_mutual(). A model of independent arcs would count the
// evidence of each edge twice.
ObservedGraph::Input make_undirected_input(const ObservedGraph& graph);

// The problem on that form, in which a pair may flip if both of its arcs may.
Subproblem make_undirected_problem(const SearchProblem& directed);

// The pairs with from < to whose reverse is also in the sorted `arcs`.
Noise list_mutual_pairs(Span<Pair> arcs);

// Converts undirected flips, each with a probability, to sorted pairs of arcs.
void add_reverse_flips(Noise& noise, std::vector<double>& probabilities);

}  // namespace scheno
