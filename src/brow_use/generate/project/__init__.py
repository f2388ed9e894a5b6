"""A Playwright TypeScript project around the generated code."""
