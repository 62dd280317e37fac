"""The Files page's parts."""
