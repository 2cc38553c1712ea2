"""What Tacit keeps: rows in a database, arrays in blobs, and the queue of jobs."""
