"""The agents that a run can measure: functions, models and harnesses."""
