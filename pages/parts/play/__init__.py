"""The parts of the Play page, and the button that leads there."""
