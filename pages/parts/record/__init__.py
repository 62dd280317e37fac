"""The Record page's forms."""
