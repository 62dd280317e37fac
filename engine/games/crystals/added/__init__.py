"""Crystals with a designer's additions."""
