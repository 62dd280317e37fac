"""What each card, action and option adds to the chance of winning, by draws and random picks."""
