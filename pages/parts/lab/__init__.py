"""The Lab page's views."""
