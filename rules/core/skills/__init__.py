"""Skill checks and skill challenges."""
