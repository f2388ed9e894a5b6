"""One module for each part of the app. A view takes the request and the parts of its path."""
