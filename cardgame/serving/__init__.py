"""What `serve` is made of: the supervisor, the processes it runs, and the way from granian into Django."""
