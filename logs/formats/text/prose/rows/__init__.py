"""From what happened to a session's rows."""
