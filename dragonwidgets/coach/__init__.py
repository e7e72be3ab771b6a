"""The calls that make an evaluator, and those that explain moves with one."""
