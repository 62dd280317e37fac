"""Races in the family of snakes and ladders, such as Swords and Agiels."""
