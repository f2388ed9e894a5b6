// What the host sends. Its side is src/brow_use/panel/records.py.

import type { Pick } from "../types.js";

export interface Settings {
  agent: string;
  model: string;
  effort: string;
  tier: string;
  scope: "browser" | "full";
}

export interface Agent {
  name: string;
  label: string;
  /** The remedy, if its CLI is not there. */
  missing: string;
  browserOnly: string;
  fullAccess: string;
}

export interface Model {
  id: string;
  label: string;
  efforts: string[];
  tiers: string[];
}

/** Its side is `Report` in defaults/changes.py. */
export interface Defaults {
  file: string;
  model: string;
  effort: string;
  canRestore: boolean;
  diff: string[];
  plan: string;
  notes: string[];
}

export interface Chat {
  id: string;
  title: string;
  settings: Settings;
  status: "idle" | "working" | "asking" | "stopping";
  paused: boolean;
  hasBegun: boolean;
  running: boolean;
  schedule: string;
  updatedAt: string;
}

export interface Page {
  tabId: number;
  title: string;
  url: string;
}

export interface Brief {
  name: string;
  kind: "command" | "skill";
  description: string;
  hint: string;
  text: string;
}

export type Markup = string | { tag: string; children: Markup[]; href?: string; start?: number };

interface Placed {
  id: string;
  position: number;
}

export interface Message extends Placed {
  kind: "message";
  state: "waiting" | "sending" | "sent" | "unconfirmed" | "removed";
  text: string;
  images: { file: string; mediaType: string }[];
  page: Page | null;
  pick: Pick | null;
  brief: Brief | null;
  urgent: boolean;
  failed: boolean;
}

export interface ToolUse extends Placed {
  kind: "tool";
  name: string;
  summary: string;
  arguments: string;
  state: "running" | "done" | "failed" | "denied" | "unknown";
  output: string;
  files: string[];
}

export interface Ask extends Placed {
  kind: "approval" | "question";
  text: string;
  detail: string;
  options: string[];
  multiple: boolean;
  state: "open" | "answered" | "expired";
  answer: string;
}

export type Entry =
  | Message
  | ToolUse
  | Ask
  | (Placed & { kind: "text"; text: string; markup: Markup[] })
  | (Placed & { kind: "notice"; tone: "info" | "error"; text: string });

export interface Schedule {
  id: string;
  name: string;
  prompt: string;
  playbook: string;
  times: string[];
  days: number[];
  settings: Settings;
  enabled: boolean;
  unattended: boolean;
  due: number;
  lastChat: string;
  /** Why it would not be started now. */
  heldBack: string;
}

export interface Recording {
  status: "idle" | "starting" | "recording" | "done";
  title: string;
  steps: string[];
  notes: string[];
}
