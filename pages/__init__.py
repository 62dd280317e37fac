"""What people see: a script for each page, and the parts that they share."""
