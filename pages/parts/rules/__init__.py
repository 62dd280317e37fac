"""The Rules page's views."""
