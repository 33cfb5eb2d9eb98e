"""Recording a run, its file, and playing it again."""
