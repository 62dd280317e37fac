"""What compiled rules work on and call: the state, and the functions of the language."""
