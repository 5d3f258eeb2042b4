"""Long work that the worker does in place of a request, with progress."""
