"""What answers for an agent: a language-model service, or the built-in engine."""
