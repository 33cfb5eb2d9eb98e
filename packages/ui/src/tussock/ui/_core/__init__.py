"""Widget, Root, Menu and Hud, and the parts that lay them out, paint them and read their input."""
