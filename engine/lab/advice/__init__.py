"""What else a player could have done in a session, and what it would have changed."""
