declare const process: { env: Record<string, string | undefined> };

/** The account that the tests use. An app often calls its account menu so. */
export const USERNAME = process.env.APP_USERNAME ?? '';
