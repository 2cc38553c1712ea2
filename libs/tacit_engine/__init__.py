"""Arrays in, arrays out: nothing here knows of HTTP, SQL or a queue."""
