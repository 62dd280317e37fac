"""Write-ups and dictated sentences. Each sentence becomes tags, clauses, happenings, and then rows."""
