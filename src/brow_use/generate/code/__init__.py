"""What all generated code is made of: names, locator chains, and their spelling in each language."""
