"""The host behind the extension's side panel: chats with the user's own agent CLI, with brow-use as its tools."""
