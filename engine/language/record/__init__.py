"""The careful run, which follows recorded rows through a designer's rules, with whatever gaps they have."""
