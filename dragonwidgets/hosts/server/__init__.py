"""The served app: every visitor's board in one process."""
