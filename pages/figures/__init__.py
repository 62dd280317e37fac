"""Charts and tables as pure functions, shared by the pages and the HTML report."""
