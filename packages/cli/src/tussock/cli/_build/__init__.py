"""`tussock build`: plans what goes in, freezes it, checks that it plays, and puts it in place."""
