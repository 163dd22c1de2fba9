"""Language models: providers, local models, limits and the cache of turns."""
