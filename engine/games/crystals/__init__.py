"""Crystals. The rule files change the state; `referee` files check recorded rows against them."""
