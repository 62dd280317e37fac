"""Means, intervals and differences of the figures of many games."""
