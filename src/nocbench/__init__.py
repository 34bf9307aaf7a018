"""Measure and train AI agents that troubleshoot telecom networks."""
