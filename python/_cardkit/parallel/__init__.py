"""Work on threads, processes and clusters, and how it is stopped."""
