"""The shapes of everything that is stored or exchanged."""
