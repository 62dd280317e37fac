"""Score sheets and apps' exports. A sheet is taken apart into a few questions, each answered from evidence.

blocks: where are the headers? columns: where are the players? records: what is a row?
splitting: where does a game end? totals: what is a number? winners: who won?
"""
