/** An expected failure. Its message says the next step, and its kind picks the server's error type. */
export class Failure extends Error {
  /**
   * @param {"refused" | "not_found" | "browser"} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }

  /**
   * Playwright tells DevTools errors apart by their exact text, which `chrome.debugger` wraps in JSON.
   * @param {unknown} error
   */
  static describe(error) {
    const message = error instanceof Error ? error.message : String(error);
    if (error instanceof Failure) return { kind: error.kind, message };
    try {
      return { kind: "browser", message, ...JSON.parse(message) };
    } catch {
      return { kind: "browser", message };
    }
  }
}
