"""Layer 4: playbooks. Reading and checking them, replaying, recording and repairing them, and scripts made of them."""
