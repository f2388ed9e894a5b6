/** The parameters or the result of a DevTools message. The relay reads few of their fields. */
// biome-ignore lint/suspicious/noExplicitAny: the protocol's types are Chrome's to check.
export type Json = Record<string, any>;

/** `pairing.json`, which `brow-use pair` puts beside the manifest. */
export interface Pairing {
  key: string;
  ports: number[];
  retrySeconds: number;
  /** Changes with the extension's files. */
  revision: string;
}

/** Why a server that answered is not served. */
export type Problem = "stranger" | "version" | "busy";

/** `own`: made by the server, or opened by such a tab. `opened`: opened by a pinned tab, and so the user's. */
export type Kind = "pinned" | "opened" | "own";

export type Reason = "released" | "closed" | "cancelled" | "let_go" | "forbidden" | "connection_lost";

export interface TabInfo {
  id: number;
  title: string;
  url: string;
  active: boolean;
  kind: Kind | null;
  heldBy: string | null;
}

export interface Status {
  paired: boolean;
  problems: { port: number; problem: Problem }[];
  servers: { port: number; project: string; guarding: boolean; tabs: TabInfo[] }[];
}

/** An element that the user picked. Its page holds on to it under `id`. */
export interface Pick {
  id: string;
  tabId: number;
  label: string;
}
