"""Score sheets and apps' exports. A sheet is taken apart into a few questions, each answered from evidence.

Where are the headers?     blocks
What is each column?       headings, tracks
Where are the players?     players, pairings, owners
What is a row?             rows, rounds
Where does a game end?     splitting
What is a number?          values, totals
Who won?                   winners

`sheet` puts the questions in turn, and `wording` tells the user the answers.
"""
