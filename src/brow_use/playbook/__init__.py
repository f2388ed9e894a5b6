"""Layer 4 reads, checks, records, replays and repairs playbooks, and turns them into scripts."""
