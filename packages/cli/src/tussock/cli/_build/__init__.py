"""`tussock build`: plan what goes in, freeze it, prove that it plays, and put it in place."""
