"""The tools. Each module imports what is heavy inside its functions, so that the server lists them at once."""
