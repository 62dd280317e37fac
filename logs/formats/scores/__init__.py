"""Score sheets and apps' exports, as games.

A sheet passes once through these steps, which `sheet` takes in turn:

blocks      finds the header, and any further tables below it
proposal/   guesses a role for each column of which the person has said nothing
games/      turns roles into games, and guesses no role
playing     settles what their numbers are, and which score wins
doubts      checks those games for a few general signs of a wrong reading
sessions    makes a session of each game, as it does for those of `apps`
"""
