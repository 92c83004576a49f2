"""Scripts that make the weights which ship with the package, and the model-written sentences that they use."""
