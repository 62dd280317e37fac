"""Files in and out. Nothing here opens the database."""
