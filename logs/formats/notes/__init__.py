"""What people write in their own words: notes on an evening, and write-ups that become drafts."""
