"""The lab's jobs and their results."""
