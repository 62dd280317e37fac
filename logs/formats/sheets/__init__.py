"""Tables of text as sessions."""
