"""Start the services. This is the only part of the client that knows them."""
